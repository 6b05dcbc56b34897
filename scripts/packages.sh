# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that each task needs, and the means to get them.

build_packages=(
    g++ cmake ninja-build ccache lld pkg-config patch
    libglm-dev libfmt-dev nlohmann-json3-dev libcli11-dev
    libstb-dev libfreetype-dev libsndfile1-dev libassimp-dev libdraco-dev fonts-noto-core
    libutf8proc-dev libutfcpp-dev libarchive-dev libxxhash-dev libzstd-dev libgeos-dev
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libqt6opengl6-dev libqscintilla2-qt6-dev
    qt6-base-private-dev libwayland-dev wayland-protocols
    libsdl2-dev libepoxy-dev libopenal-dev libmpg123-dev libenet-dev libsodium-dev libwebsockets-dev libgl1 libegl1 libgl1-mesa-dri
    freedoom fonts-play fonts-fanwood fluidsynth fluidr3mono-gm-soundfont
    libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libx11-dev
)
test_packages=(git xvfb xauth xdotool lua5.4 locales-all freedoom universal-ctags
    fonts-dejavu-core fonts-wqy-microhei fonts-inter-variable qt6-wayland weston)
package_packages=(dpkg-dev file zip)
windows_packages=(g++-mingw-w64-x86-64-posix python3 librsvg2-bin icoutils)
port_test_packages=(wine wine64 chromium unzip)
lint_packages=(git clang-format-16 clang-tidy-22 shellcheck lua-check)

# The linters of the web page's scripts, and Playwright.
need_node_packages() {
    command -v npm >/dev/null || need nodejs npm
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --silent --ignore-scripts --no-audit --no-fund >&2
}

# Installs those of the packages that are missing. Without apt, it lists them and goes on.
need() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed. Alcove needs what these packages hold: $*" >&2
        return
    fi
    local missing=() package as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    echo "Installing ${missing[*]}" >&2
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
