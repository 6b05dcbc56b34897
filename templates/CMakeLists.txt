# The blank template is compiled into the program. The others take megabytes, and need parts and other people's work.
# So they are put together here, in a data folder that `alcove new` finds beside the program.

set(ALCOVE_LICENCES /usr/share/doc CACHE PATH "Where each package has a folder with its copyright file")

add_executable(alcove_art art/main.cpp)
target_link_libraries(alcove_art PRIVATE alcove::doom)
alcove_compile_options(alcove_art)

find_file(ALCOVE_HORROR_FONT FanwoodText.otf PATHS /usr/share/fonts/truetype/fanwood)
if(ALCOVE_HORROR_FONT)
  set(horror ${PROJECT_BINARY_DIR}/share/alcove/templates/horror)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS horror/*)
  add_custom_command(
    OUTPUT horror.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${horror}
    COMMAND alcove_art parts ${CMAKE_CURRENT_SOURCE_DIR}/horror ${horror}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${horror}/Assets/Fonts ${horror}/Licences
    COMMAND ${CMAKE_COMMAND} -E copy ${ALCOVE_HORROR_FONT} ${horror}/Assets/Fonts
    COMMAND ${CMAKE_COMMAND} -E copy ${ALCOVE_LICENCES}/fonts-fanwood/copyright ${horror}/Licences/Fanwood-font.txt
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${horror}/Licences/Alcove.txt
    COMMAND ${CMAKE_COMMAND} -E touch horror.stamp
    DEPENDS alcove_art ${sources}
    VERBATIM)
  add_custom_target(alcove_horror DEPENDS horror.stamp)
  add_dependencies(alcove alcove_horror)
  install(DIRECTORY ${horror} DESTINATION share/alcove/templates COMPONENT engine)
else()
  message(WARNING "The horror template is left out. It needs fonts-fanwood. Its tests will fail.")
endif()

find_file(ALCOVE_FREEDOOM freedoom2.wad PATHS /usr/share/games/doom /usr/share/doom)
find_file(ALCOVE_SHOOTER_FONT Play-Bold.ttf PATHS /usr/share/fonts/truetype/play)
find_file(ALCOVE_SOUND_FONT FluidR3Mono_GM.sf3 PATHS /usr/share/sounds/sf3)
find_program(ALCOVE_FLUIDSYNTH fluidsynth)
if(NOT (ALCOVE_FREEDOOM AND ALCOVE_SHOOTER_FONT AND ALCOVE_SOUND_FONT AND ALCOVE_FLUIDSYNTH))
  set(fault "The shooter template is left out. It needs freedoom, fonts-play, fluidsynth and fluidr3mono-gm-soundfont.")
  message(WARNING "${fault} Its tests will fail.")
  set(ALCOVE_SHOOTER_FAULT "${fault}" PARENT_SCOPE)
  return()
endif()

set(shooter ${PROJECT_BINARY_DIR}/share/alcove/templates/shooter)
set(rendered ${CMAKE_CURRENT_BINARY_DIR}/Music)

# Freedoom's music is MIDI. A track takes seconds to render, so it does not depend on the tool that unpacks it.
foreach(track D_DEAD D_RUNNIN D_TENSE D_COUNTD)
  list(APPEND tracks ${rendered}/${track}.ogg)
  add_custom_command(
    OUTPUT ${rendered}/${track}.ogg
    COMMAND alcove_art lump ${ALCOVE_FREEDOOM} ${track} ${rendered}/${track}.mid
    COMMAND ${ALCOVE_FLUIDSYNTH} -niq -r 32000 -g 0.45 -o synth.dynamic-sample-loading=1 -o synth.lock-memory=0 -T oga
            -F ${rendered}/${track}.ogg ${ALCOVE_SOUND_FONT} ${rendered}/${track}.mid
    DEPENDS ${ALCOVE_FREEDOOM} ${ALCOVE_SOUND_FONT}
    VERBATIM)
endforeach()

# Slim systems keep only the copyright file of a package's documents.
set(credits ${ALCOVE_LICENCES}/freedoom/CREDITS.gz)
if(EXISTS ${credits})
  set(add_credits COMMAND gzip -dc ${credits} > ${shooter}/Licences/Freedoom-credits.txt)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS shooter/*)
add_custom_command(
  OUTPUT shooter.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${shooter}
  COMMAND alcove_art project ${ALCOVE_FREEDOOM} ${CMAKE_CURRENT_SOURCE_DIR}/shooter ${shooter}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${shooter}/Assets/Music ${shooter}/Assets/Fonts ${shooter}/Licences
  COMMAND ${CMAKE_COMMAND} -E copy ${tracks} ${shooter}/Assets/Music
  COMMAND ${CMAKE_COMMAND} -E copy ${ALCOVE_SHOOTER_FONT} ${shooter}/Assets/Fonts
  COMMAND ${CMAKE_COMMAND} -E copy ${ALCOVE_LICENCES}/freedoom/copyright ${shooter}/Licences/Freedoom.txt
  COMMAND ${CMAKE_COMMAND} -E copy ${ALCOVE_LICENCES}/fonts-play/copyright ${shooter}/Licences/Play-font.txt
  COMMAND ${CMAKE_COMMAND} -E copy ${ALCOVE_LICENCES}/fluidr3mono-gm-soundfont/copyright
          ${shooter}/Licences/FluidR3-instruments.txt
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${shooter}/Licences/Alcove.txt
  ${add_credits}
  COMMAND ${CMAKE_COMMAND} -E touch shooter.stamp
  DEPENDS alcove_art ${sources} ${tracks}
  VERBATIM)
add_custom_target(alcove_shooter DEPENDS shooter.stamp)
add_dependencies(alcove alcove_shooter)
install(DIRECTORY ${shooter} DESTINATION share/alcove/templates COMPONENT engine)
