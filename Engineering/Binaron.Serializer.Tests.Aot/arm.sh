#!/usr/bin/env bash
# Runs the corpus for Arm64 under emulation, on the package's image and then fully compiled by the JIT compiler,
# and compares the messages with those that run.sh has left. Needs Debian's qemu-user and libstdc++6-arm64-cross.
set -euo pipefail
cd "$(dirname "$0")/../.."
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1

expected=$PWD/artifacts/aot/emitted.txt
[ -e "$expected" ] || { echo "Run run.sh first." >&2; exit 2; }

out=$PWD/artifacts/arm
name=Binaron.Serializer.Tests.Aot
version=5.1.0-arm
cache=$(dotnet nuget locals global-packages --list | sed 's/^[^:]*: //')
rm -rf "$out"

dotnet pack Binaron.Serializer -v:q -o "$out/feed" -p:PackageVersion=$version -p:PrecompiledRuntimes=linux-arm64
dotnet publish Engineering/$name -v:q -r linux-arm64 --self-contained --artifacts-path "$out/build" -o "$out/program" -p:Emitted=true -p:RunAnalyzers=false \
  -p:PackedVersion=$version -p:RestoreAdditionalProjectSources="$out/feed" -p:RestorePackagesPath="$out/packages" -p:RestoreFallbackFolders="$cache"

# The emulator does not notice code that is written through a second mapping.
run() { DOTNET_EnableWriteXorExecute=0 qemu-aarch64 -L /usr/aarch64-linux-gnu "$out/program/$name" | diff "$expected" -; }
run
DOTNET_TieredCompilation=0 DOTNET_ReadyToRun_ExcludeList=Binaron.Serializer run
echo "Arm64 agrees on $(wc -l <"$expected") messages."
