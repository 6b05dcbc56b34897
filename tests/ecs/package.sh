#!/usr/bin/env bash
# package.sh SOURCE BUILD: builds and runs a program outside the checkout, first against the installed entity library
# and then against one that FetchContent clones.
set -euo pipefail

source_dir=$1
build_dir=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$source_dir/tests/ecs/consumer" "$scratch/consumer"

# consume FOLDER CMAKE_ARGUMENTS...
consume() {
    local folder=$scratch/$1
    shift
    # As one unoptimised unit, the library compiles several times sooner.
    cmake -S "$scratch/consumer" -B "$folder" -DCMAKE_CXX_FLAGS=-O0 \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "$@"
    cmake --build "$folder"
    "$folder/consumer"
}

cmake --install "$build_dir" --component ecs --prefix "$scratch/prefix"
consume installed -DCMAKE_PREFIX_PATH="$scratch/prefix"

# A repository made from the files as they are tests uncommitted work too, and needs no branch in the checkout.
# A git hook that runs the tests sets variables that would point these commands at the checkout.
# shellcheck disable=SC2046
unset $(git rev-parse --local-env-vars)
origin=$scratch/origin
mkdir "$origin"
cp -R "$source_dir"/{CMakeLists.txt,cmake,src} "$origin"
git -C "$origin" init --quiet --initial-branch=main
git -C "$origin" add --all
git -C "$origin" -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
    commit --quiet --message "Add the sources"
consume fetched -DALCOVE_URL="file://$origin"
