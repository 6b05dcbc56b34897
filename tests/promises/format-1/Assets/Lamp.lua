function Lit(frame) Debug.Print(entity.name, frame, GameTime.frameCount) end
