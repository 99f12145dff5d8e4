# Shell functions for scripts/install and scripts/test, which source this in the project directory.

exit_with_error() {
    echo "$0: $*" >&2
    exit 1
}

# Put uv on the PATH, from .venv-uv if the machine has none.
ensure_uv() {
    command -v uv >/dev/null && return
    local environment=$PWD/.venv-uv
    if [[ ! -x $environment/bin/uv ]]; then
        echo "Installing uv into .venv-uv" >&2
        # Inside the project, a pyenv shim fails unless pyenv has the version in .python-version.
        (cd / && python3 -m venv "$environment") && "$environment/bin/pip" install --quiet uv ||
            exit_with_error "cannot install uv with python3; install python3-venv, or uv itself:" \
                "https://docs.astral.sh/uv/getting-started/installation/"
    fi
    export PATH=$PATH:$environment/bin
}

# install_packages ENVIRONMENT PIP_ARGUMENTS: uv downloads the required Python if it is missing.
install_packages() {
    local environment=$1 required_version
    shift
    required_version=$(<.python-version)
    ensure_uv
    if [[ $("$environment/bin/python" --version 2>/dev/null) != "Python $required_version".* ]]; then
        [[ -e $environment ]] && exit_with_error \
            "$environment is not a Python $required_version environment; delete it and run again"
        uv venv --quiet --python "$required_version" "$environment"
    fi
    uv pip install --quiet --python "$environment" "$@"
}
