#!/bin/sh
# shellcheck shell=sh
# start.sh PROGRAM ARGUMENT...
# Runs a program of this folder with its own libraries, and with spares for those that this machine lacks.
here=$(dirname "$(readlink -f "$0")")
program=$here/bin/$1
shift
case $here in
*[:\;]*)
    echo "Libraries cannot be loaded from a path with ':' or ';' in it. Please rename or move $here" >&2
    exit 2
    ;;
esac

export LD_LIBRARY_PATH="$here/lib/own${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
[ ! -d "$here/plugins" ] || export QT_PLUGIN_PATH="$here/plugins"

# A spare may need further libraries, so the loader is asked until it misses none that are here.
before=
while [ "$before" != "$LD_LIBRARY_PATH" ]; do
    before=$LD_LIBRARY_PATH
    for name in $(LC_ALL=C ldd "$program" "$here"/plugins/*/*.so 2>/dev/null | sed -n 's/ => not found//p' | sort -u); do
        case :$LD_LIBRARY_PATH: in
        *":$here/lib/spare/$name:"*) ;;
        *) LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$here/lib/spare/$name ;;
        esac
    done
done
exec "$program" "$@"
