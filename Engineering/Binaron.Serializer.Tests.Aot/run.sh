#!/usr/bin/env bash
# Runs the corpus from the packed package with emitted code on its precompiled image, with generated code and as a native executable.
# Any warning, any failed case, or any difference between the messages of the runs is a failure. Needs clang or gcc.
# Arguments go to `dotnet pack`: --no-build packs the Release build that is already there.
set -euo pipefail
cd "$(dirname "$0")/../.."
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1

out=$PWD/artifacts/aot
name=Binaron.Serializer.Tests.Aot
version=5.1.0-native
cache=$(dotnet nuget locals global-packages --list | sed 's/^[^:]*: //')
mkdir -p "$cache"
rm -rf "$out/feed" "$out/packages/binaron.serializer"

runtime=$(dotnet msbuild Binaron.Serializer -getProperty:NETCoreSdkPortableRuntimeIdentifier)
dotnet pack Binaron.Serializer -v:q -o "$out/feed" -p:PackageVersion=$version -p:PrecompiledRuntimes="$runtime" "$@"

# The package is restored into a folder of its own, so that no earlier build of it is ever used.
packed=(-v:q -c Release -p:PackedVersion=$version -p:RestoreAdditionalProjectSources="$out/feed"
  -p:RestorePackagesPath="$out/packages" -p:RestoreFallbackFolders="$cache")
dotnet build Engineering/$name "${packed[@]}" --artifacts-path "$out/emitted" -p:Emitted=true -p:RunAnalyzers=false
dotnet publish Engineering/$name "${packed[@]}" --artifacts-path "$out/generated" -p:PublishAot=true -p:NativeDebugSymbols=false -o "$out/native"

emitted=$out/emitted/bin/$name/release/$name
generated=$(echo "$out/generated/bin/$name"/release*/$name.dll)
dotnet "$emitted.dll" >"$out/emitted.txt"
dotnet exec --runtimeconfig "$emitted.runtimeconfig.json" "$generated" >"$out/generated.txt"
"$out/native/$name" >"$out/native.txt"

diff "$out/emitted.txt" "$out/generated.txt"
diff "$out/emitted.txt" "$out/native.txt"
echo "Emitted, generated and native code agree on $(wc -l <"$out/native.txt") messages."
