# shellcheck shell=bash disable=SC2154 # .ci/engines sources this file, and sets its variables.

find_dotnet() {
    local unpacked=$target/dotnet-10
    if dotnet_program=$(type -P dotnet) && "$dotnet_program" --list-sdks | grep -q '^10\.'; then return; fi
    dotnet_program=$unpacked/lib/dotnet/dotnet
    [[ -x $dotnet_program ]] && return
    command -v micromamba >/dev/null || fail "install the .NET 10 SDK, or micromamba to fetch it from conda-forge"
    micromamba create --quiet --yes --prefix "$unpacked" --override-channels --channel conda-forge dotnet-sdk=10
}

# The tests read a German number, so .NET needs the ICU library that conda-forge puts beside it.
dotnet() {
    DOTNET_CLI_HOME=$work DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=0 \
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 LD_LIBRARY_PATH=$target/dotnet-10/lib "$dotnet_program" "$@"
}

run_mono() { mono "$work/tests.exe" "$@"; }
run_dotnet() { dotnet "$work/dotnet/Tests.dll" "$@"; }
replay_mono() { run_mono replay "$1"; }
replay_dotnet() { run_dotnet replay "$1"; }

test_csharp() {
    .ci/install mono-mcs
    find_dotnet
    local dir=$work/csharp mcs=(mcs -langversion:6 -warn:4 -warnaserror) host
    "$guardsmith" runtime csharp "$dir" >/dev/null
    "${mcs[@]}" -target:library -out:"$work/plain.dll" "$dir"/*.cs
    "${mcs[@]}" -target:library -out:"$work/player.dll" -define:UNITY_5_3_OR_NEWER \
        "$dir"/*.cs runtimes/csharp/tests/UnityStandIn.cs

    cp runtimes/csharp/tests/{*.cs,Tests.csproj} "$manual"/*.cs "$dir"
    "${mcs[@]}" -out:"$work/tests.exe" -define:UNITY_5_3_OR_NEWER -define:UNITY_EDITOR "$dir"/*.cs
    # The analysers pass over a file that is marked as generated, unless told otherwise.
    printf 'root = true\n[Guardsmith.cs]\ngenerated_code = false\n' >"$dir/.editorconfig"
    local build=(build "$dir" --source "$dir" --output "$work/dotnet" --verbosity quiet --disable-build-servers)
    dotnet "${build[@]}" -property:Nullable=disable
    rm -r "$dir"/{.editorconfig,obj}
    dotnet "${build[@]}"

    for host in mono dotnet; do
        check PASS "C# tests, $host" "run_$host" units "$samples"
        check PASS "the Unity sample and the manual's C#, $host" "run_$host" sample "$samples"
        check_playtest_log "$host"
        replayers+=("$host")
    done
}
