# Sourced by the other scripts: moves to the checkout and makes `uv` available.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A virtual environment keeps its programs in bin/, or in Scripts/ on Windows.
programs_of() { if [ -d "$1/Scripts" ]; then echo "$1/Scripts"; else echo "$1/bin"; fi; }

# Installs Debian packages, or says what is missing where it cannot.
install_system_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "Please install these with your system's package manager: $*" >&2
    return 1
  fi
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  echo "Installing $*" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

if ! command -v uv >/dev/null; then
  if [ ! -x "$(programs_of .venv-uv)/uv" ]; then
    python=$(command -v python3 || command -v python) || {
      echo "Kartentisch needs Python 3.11 or newer, or uv: https://docs.astral.sh/uv/" >&2
      exit 1
    }
    "$python" -c "import ensurepip" 2>/dev/null || install_system_packages python3-venv
    "$python" -m venv .venv-uv
    "$(programs_of .venv-uv)/python" -m pip install --quiet uv
  fi
  PATH="$PWD/$(programs_of .venv-uv):$PATH"
fi

# Makes the environment $1 if need be, and installs the other arguments into it.
install_into() {
  [ -f "$1/pyvenv.cfg" ] || uv venv --quiet "$1"
  uv pip install --quiet --python "$1" "${@:2}"
}

# Installs into the folder $1 for the Python of scripts/wine, as Windows' markers and wheels say.
install_for_windows() {
  uv pip install --quiet --system --target "$1" --python-platform windows --python-version 3.11 \
    --only-binary :all: "${@:2}"
}

# Installs into the folder $1 for the Pyodide in package.json.
install_for_pyodide() {
  uv pip install --quiet --python .venv --target "$1" --python-platform wasm32-pyemscripten_2026_0 \
    --python-version 3.14 --only-binary :all: "${@:2}"
}

# Makes the environment $1 from conda-forge's packages, which the other arguments name.
install_from_conda_forge() {
  micromamba create --quiet --yes --prefix "$PWD/$1" --override-channels --channel conda-forge \
    "${@:2}" >/dev/null
}

# The page's tools run on the Deno in .venv. Like pip, it is to trust the system's certificates.
export DENO_TLS_CA_STORE=${DENO_TLS_CA_STORE:-system,mozilla}
deno() { "$(programs_of .venv)/deno" "$@"; }
