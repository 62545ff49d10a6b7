# shellcheck shell=bash
# Sourced by the other scripts. Each `need_` function installs what is missing and says so.
# Only system packages need root; Rust and Node.js go into the user's own folders.

set -euo pipefail
repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$repository/Cargo.toml")
NODE_OLDEST=20.19
NODE_INSTALLED=v22.12.0
NODE_HOME=${XDG_CACHE_HOME:-$HOME/.cache}/memtend-build/node-$NODE_INSTALLED
export PATH=$NODE_HOME/bin:${CARGO_HOME:-$HOME/.cargo}/bin:$PATH

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2 && exit 1; }
has() { command -v "$1" >/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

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
  has rustc && at_least "$(rustc -V | cut -d ' ' -f 2)" "$RUST_VERSION" && return
  if has rustup; then
    say "Installing Rust $RUST_VERSION beside your other toolchains"
    rustup toolchain install "$RUST_VERSION" --profile minimal --no-self-update
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
  else
    say "Installing Rust with rustup, into ${CARGO_HOME:-$HOME/.cargo}"
    curl --proto '=https' -fsSL https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
  fi
}

need_rust_linters() {
  cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1 && return
  say "Installing rustfmt and clippy"
  rustup component add rustfmt clippy
}

# Distributions often ship a Node.js too old for Vite, so this takes the official build.
need_node() {
  has node && has npm && at_least "$(node -p process.versions.node)" "$NODE_OLDEST" && return
  say "Installing Node.js $NODE_INSTALLED into $NODE_HOME"
  local system machine
  system=$(uname -s | tr '[:upper:]' '[:lower:]')
  machine=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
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
