alcove_layer(script USES core scene PUBLIC Lua::Lua)
