# shellcheck shell=bash
# Sourced by the other scripts. Each `need_` function installs what is missing and says so.
# Only system packages need root; Rust and Node.js go into the user's own folders.

set -euo pipefail
repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$repository/Cargo.toml")
NODE_INSTALLED=v22.20.0
NODE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}/memtend-build/node-$NODE_INSTALLED
export PATH=$NODE_HOME/bin:${CARGO_HOME:-$HOME/.cargo}/bin:$PATH

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2 && exit 1; }
has() { command -v "$1" >/dev/null; }
tauri() { npx --yes @tauri-apps/cli@2.13.1 "$@"; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"
  elif has sudo; then sudo "$@"
  else fail "There is no sudo here. Run this as root, then try again: $*"
  fi
}

# at_least VERSION WANTED
at_least() { [ "$(printf '%s\n' "$2" "$1" | sort -V | head -n 1)" = "$2" ]; }

is_present() {
  case $1 in
    library:*) has pkg-config && pkg-config --exists "${1#*:}" ;;
    certificates) [ -e /etc/ssl/certs/ca-certificates.crt ] || [ -e /etc/pki/tls/certs ] ;;
    font:*) has fc-list && [ -n "$(fc-list ":lang=${1#*:}")" ] ;;
    *) has "$1" ;;
  esac
}

# Reads lines of: what to look for, then its package for apt, dnf and pacman.
need_packages() {
  local wanted apt dnf pacman missing=()
  while read -r wanted apt dnf pacman; do
    is_present "$wanted" && continue
    if has apt-get; then missing+=("$apt")
    elif has dnf; then missing+=("$dnf")
    elif has pacman; then missing+=("$pacman")
    else fail "Install ${wanted#*:} (Debian calls it $apt), then run this again."
    fi
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  say "Installing system packages, which needs root: ${missing[*]}"
  if has apt-get; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
  elif has dnf; then
    as_root dnf install -y "${missing[@]}"
  else
    as_root pacman -S --needed --noconfirm "${missing[@]}"
  fi
}

need_system_libraries() {
  case $(uname -s) in
    Linux)
      need_packages <<'END'
cc                     build-essential       gcc                 base-devel
pkg-config             pkg-config            pkgconf-pkg-config  pkgconf
curl                   curl                  curl                curl
certificates           ca-certificates       ca-certificates     ca-certificates
library:webkit2gtk-4.1 libwebkit2gtk-4.1-dev webkit2gtk4.1-devel webkit2gtk-4.1
END
      ;;
    Darwin)
      xcode-select -p >/dev/null 2>&1 && return
      xcode-select --install
      fail "Finish installing Apple's command line tools, then run this again."
      ;;
  esac
}

need_rust() {
  has cargo && at_least "$(rustc -V 2>/dev/null | cut -d ' ' -f 2)" "$RUST_VERSION" && return
  if has rustup; then
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
    [[ $(rustup toolchain list) != *"$RUST_VERSION"-* ]] || return 0
    say "Installing Rust $RUST_VERSION beside your other toolchains"
    rustup toolchain install "$RUST_VERSION" --profile minimal --no-self-update
  else
    say "Installing Rust with rustup, into ${CARGO_HOME:-$HOME/.cargo}"
    curl --proto '=https' -fsSL https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
  fi
}

need_rust_linters() {
  cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1 && return
  has rustup || fail "Install rustfmt and clippy the way that you installed Rust, then run this again."
  say "Installing rustfmt and clippy"
  rustup component add rustfmt clippy
}

# Vite and ESLint take 20.19 or a later 20, and 22.13 or later.
has_recent_node() {
  local version
  has npm && version=$(node -p process.versions.node 2>/dev/null) || return 1
  if [[ $version == 20.* ]]; then at_least "$version" 20.19; else at_least "$version" 22.13; fi
}

# Distributions often ship a Node.js that is too old, so this takes the official build.
need_node() {
  has_recent_node && return
  local system machine
  system=$(uname -s | tr '[:upper:]' '[:lower:]')
  machine=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  [[ $system == linux || $system == darwin ]] || fail "Install Node.js 22.13 or later, then run this again."
  say "Installing Node.js $NODE_INSTALLED into $NODE_HOME"
  rm -rf "$NODE_HOME" "$NODE_HOME.part"
  mkdir -p "$NODE_HOME.part"
  curl --proto '=https' -fsSL "https://nodejs.org/dist/$NODE_INSTALLED/node-$NODE_INSTALLED-$system-$machine.tar.gz" |
    tar -xz --strip-components 1 -C "$NODE_HOME.part"
  mv "$NODE_HOME.part" "$NODE_HOME"
  hash -r
}

# need_npm_packages FOLDER
need_npm_packages() {
  local folder=$repository/$1
  [ "$folder/package-lock.json" -nt "$folder/node_modules/.package-lock.json" ] || return 0
  say "Installing the npm packages of $folder"
  (cd "$folder" && npm ci --ignore-scripts --loglevel error)
}

need_build_tools() {
  need_system_libraries
  need_rust
  need_node
  need_npm_packages ui
}

# Prints a value of `cargo metadata`, which knows of CARGO_TARGET_DIR and its like.
ask_cargo() {
  cargo metadata --manifest-path "$repository/Cargo.toml" --no-deps --format-version 1 |
    node -p "JSON.parse(fs.readFileSync(0)).$1"
}

# build_programs release|debug: builds the app and the command side by side, in the folder $programs.
build_programs() {
  need_build_tools
  say "Building Memtend; the first time takes several minutes on two cores"
  cargo build --locked --manifest-path "$repository/Cargo.toml" --workspace --profile "${1/debug/dev}"
  # shellcheck disable=SC2034 # The caller reads it.
  programs=$(ask_cargo target_directory)/$1
}

# For a script whose one option is --debug: prints release or debug.
profile_from() {
  case $* in
    "") echo release ;;
    --debug) echo debug ;;
    *) fail "Usage: $0 [--debug]" ;;
  esac
}

# A private display, session bus and WebDriver, for running the real window unattended.
need_test_desktop() {
  [ "$(uname -s)" = Linux ] || return 0
  need_packages <<'END'
WebKitWebDriver webkit2gtk-driver webkitgtk6.0               webkitgtk-6.0
Xvfb            xvfb              xorg-x11-server-Xvfb       xorg-server-xvfb
dbus-daemon     dbus              dbus-daemon                dbus
openbox         openbox           openbox                    openbox
xdotool         xdotool           xdotool                    xdotool
git             git               git                        git
font:zh-cn      fonts-noto-cjk    google-noto-sans-cjk-fonts noto-fonts-cjk
END
}
