# shellcheck shell=bash
# What each task of ./dev needs, and how to install it. "a|b" is one package under either name.

cache_folder=${XDG_CACHE_HOME:-$HOME/.cache}/undercroft

has() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
  local name
  for name in ${1//|/ }; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$name" 2>/dev/null) =~ (^|$'\n')installed ]]; then
      return 0
    fi
  done
  return 1
}

stop() {
  echo "$*" >&2
  echo "Undercroft builds on Linux: ./dev sets up Debian 12, Ubuntu 24.04 and later. Elsewhere, use docker/Dockerfile." >&2
  exit 1
}

# need_version NAME LEAST COMMAND...: the first number that the command prints must be at least LEAST.
need_version() {
  local name=$1 least=$2 found
  shift 2
  [[ $("$@" 2>/dev/null) =~ [0-9]+(\.[0-9]+)* ]] || stop "$name $least or later is needed, and $1 was not found."
  found=${BASH_REMATCH[0]}
  printf '%s\n' "$least" "$found" | sort --check=quiet --version-sort ||
    stop "$name $least or later is needed, but $(command -v "$1") is $found."
}

need_packages() {
  [[ $(uname) == Linux ]] || stop "This is $(uname)."
  if ! has apt-get; then
    echo "This step needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local missing=() package
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  if ((${#missing[@]})); then
    echo "Installing ${missing[*]}" >&2
    as_root apt-get update -qq || echo "Some package lists could not be updated; trying with those at hand." >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get satisfy -y -qq --no-install-recommends "${missing[@]}" ||
      stop "Those packages could not be installed."
  fi
}

need_build_tools() {
  local packages=(
    ca-certificates ccache cmake g++ ninja-build pkg-config
    'libboost-url-dev|libboost-url1.81-dev' libcli11-dev libdeflate-dev libfmt-dev libpugixml-dev
    libspdlog-dev libsqlite3-dev libsqlitecpp-dev
    libxxhash-dev libzstd-dev nlohmann-json3-dev zlib1g-dev
    # What CMake builds with where no preset names Ninja: under pip, or in a project that embeds the library.
    make
    # prometheus-cpp's CMake file looks for curl, though the program does not link it.
    prometheus-cpp-dev 'libcurl4-openssl-dev|libcurl4-gnutls-dev'
  )
  has npm || packages+=(nodejs npm)
  need_packages "${packages[@]}" "$@"
  local compiler=${CXX:-c++}
  if [[ $("$compiler" --version 2>/dev/null) == *clang* ]]; then
    need_version clang 19 "$compiler" -dumpversion
  else
    need_version g++ 12 "$compiler" -dumpversion
  fi
  need_version CMake 3.25 cmake --version
  need_version Node 18 node --version
}

# Installing nginx's package would start a web server, so the program is only unpacked from it.
need_nginx() {
  local folder=$cache_folder/nginx
  PATH=$PATH:/usr/sbin:$folder/usr/sbin
  if has nginx; then return; fi
  need_packages libpcre2-8-0
  has apt-get || stop "The tests need nginx."
  mkdir -p "$folder"
  (
    cd "$folder" || exit
    apt-get download -qq nginx 2>/dev/null || { as_root apt-get update -qq && apt-get download -qq nginx; }
    dpkg-deb --extract nginx_*.deb . && rm nginx_*.deb
  )
}

need_python_build_tools() { need_build_tools pybind11-dev python3-dev python3-numpy python3-websocket "$@"; }

# need_python_environment NAME PACKAGE...: what Debian lacks, in the cache, on the same Python release as the system's.
need_python_environment() {
  local folder=$cache_folder/$1 release
  shift
  if [[ -f $folder/complete && $(<"$folder/complete") == "$*" ]]; then return; fi
  rm -rf "$folder"
  if has micromamba; then
    release=$(/usr/bin/python3 -c 'import sysconfig; print(sysconfig.get_python_version())')
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "python=$release" "$@" || return
  else
    need_packages python3-venv
    /usr/bin/python3 -m venv "$folder" && "$folder/bin/pip" install --quiet "$@" || return
  fi
  echo "$*" >"$folder/complete"
}

need_test_tools() {
  local packages=(curl git libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev openssl python3)
  packages+=(dpkg-dev file iproute2 python3-distributed tk tkdnd xdotool xvfb)
  # Left to itself, Chromium would bring in the kind of D-Bus that needs a system service.
  has chromium || packages+=('dbus-x11|dbus-user-session' 'chromium|chromium-browser')
  has firefox-esr || has firefox || packages+=('firefox-esr|firefox')
  need_python_build_tools "${packages[@]}"
  need_nginx
}

# Only for the benchmark that races it, which goes on without it. Debian 12 has no package.
need_entt() {
  local folder=$cache_folder/entt
  if [[ -n ${ENTT_INCLUDE:-} ]]; then return; fi
  if [[ -d $folder/include/entt ]] ||
    { has micromamba && micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "entt=3.16"; }; then
    export ENTT_INCLUDE=$folder/include
  else
    echo "To race EnTT too, install micromamba, or set ENTT_INCLUDE to the folder of its 3.16 headers." >&2
  fi
}

need_gymnasium() {
  need_python_environment gymnasium gymnasium && export GYM_PYTHON=$cache_folder/gymnasium/bin/python
}

# Puts LLVM's tools first on the PATH. The arguments are its other packages, with VERSION for its number.
# The sources are formatted as release 19 does it; a system without that one gets the next that it has.
need_clang() {
  local template choices=() version
  for template in clang-VERSION libclang-rt-VERSION-dev "$@"; do
    choices+=("$(for version in {19..26}; do echo "${template/VERSION/$version}"; done | paste -sd '|')")
  done
  need_packages mold "${choices[@]}"
  for version in {26..19}; do
    if [[ -x /usr/lib/llvm-$version/bin/clang++ ]]; then PATH=/usr/lib/llvm-$version/bin:$PATH; fi
  done
  need_version clang 19 clang++ -dumpversion
}

# Without llvm-symbolizer, a report has addresses in place of names.
need_sanitizers() { need_clang llvm-VERSION; }

need_lint_tools() {
  need_packages git python3 shellcheck
  need_clang clang-format-VERSION clang-tidy-VERSION clang-tools-VERSION
  need_python_environment python-tools mypy ruff
  PATH=$cache_folder/python-tools/bin:$PATH
}

# With --omit=dev, only what the build itself uses. A full installation serves both.
need_node_packages() {
  local stamp=node_modules/.installed lock
  lock=$(cksum <package-lock.json)
  if [[ -f $stamp ]] && [[ $(<"$stamp") == "$lock" || $(<"$stamp") == "$lock$*" ]]; then return; fi
  SCARF_ANALYTICS=false npm ci --no-audit --no-fund --loglevel=error "$@"
  echo "$lock$*" >"$stamp"
}
