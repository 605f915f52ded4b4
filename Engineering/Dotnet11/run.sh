#!/usr/bin/env bash
# Checks a Release build of the solution against .NET 11, with only the .NET 10 SDK installed.
# Usage: run.sh [cases]. With "cases", the core's tests are left out.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=Engineering/Dotnet11 out=$PWD/artifacts/dotnet11 built=bin/Release/net10.0

dotnet restore $here/Downloads.proj -v quiet
mapfile -t facts < <(dotnet msbuild $here/Downloads.proj \
  -getProperty:NuGetPackageRoot,NetCoreRoot,NETCoreSdkPortableRuntimeIdentifier,NextVersion,NextCompilerVersion | sed -nE 's/^ {4}"\w+": "(.*)",?$/\1/p')
packages=${facts[0]} installed=${facts[1]} platform=${facts[2]} version=${facts[3]}
compiler=$packages/microsoft.net.compilers.toolset/${facts[4]}/tasks/netcore/bincore/csc.dll

# A dotnet host looks for its resolver and its frameworks in the folder that it is in.
rm -rf "$out"
for framework in Microsoft.NETCore.App Microsoft.AspNetCore.App; do
  mkdir -p "$out/host/shared/$framework/$version"
  find "$packages/${framework,,}.runtime.$platform/$version/runtimes" -type f -exec cp -t "$out/host/shared/$framework/$version" {} +
done
mkdir -p "$out/host/host/fxr/$version"
cp "$out/host/shared/Microsoft.NETCore.App/$version"/libhostfxr.* "$out/host/host/fxr/$version"
cp "$installed/dotnet" "$out/host"

# compile NAME FRAMEWORK_VERSION LIBRARY... -- ARGUMENT...: the libraries are referenced, and copied beside the program.
compile() {
  local folder=$out/$1 framework=$2 references=()
  mkdir -p "$folder"
  shift 2
  while [ "$1" != -- ]; do cp "$1" "$folder"; references+=("-r:$1"); shift; done
  shift
  dotnet "$compiler" -nologo -warnaserror -nowarn:1701,1702 -out:"$folder/Cases.dll" "${references[@]}" "$@"
  printf '{"runtimeOptions":{"framework":{"name":"Microsoft.AspNetCore.App","version":"%s"}}}' "$framework" >"$folder/Cases.runtimeconfig.json"
}

core=Binaron.Serializer/$built/Binaron.Serializer.dll
next=("$packages"/microsoft.{netcore,aspnetcore}.app.ref/"$version"/ref/net11.0/*.dll)

echo "C# 15 and System.Text.Json 11 on .NET 11"
compile reflected "$version" $core Packages/Binaron.Serializer.AspNetCore/$built/Binaron.Serializer.AspNetCore.dll -- \
  "${next[@]/#/-r:}" $here/{Check,Models,Language,Numbers,Attributes,Web}.cs -main:Web
"$out/host/dotnet" "$out/reflected/Cases.dll"

echo "The same types from generated code alone"
compile generated "$version" $core -- "${next[@]/#/-r:}" $here/{Check,Models,Language,Numbers,Registered}.cs -main:Registered \
  -analyzer:Packages/Binaron.Serializer.Generator/bin/Release/netstandard2.0/Binaron.Serializer.Generator.dll
sed -i 's/}}}$/},"configProperties":{"System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported":false}}}/' "$out/generated/Cases.runtimeconfig.json"
"$out/host/dotnet" "$out/generated/Cases.dll"

echo "The System.Text.Json 11 package on .NET 10"
mapfile -t current < <(find "$(find "$installed/packs/Microsoft.NETCore.App.Ref" -maxdepth 1 -name '10.*' | sort -V | tail -1)/ref" -name '*.dll' \
  ! -name System.Text.Json.dll ! -name System.Text.Encodings.Web.dll ! -name System.IO.Pipelines.dll)
compile package 10.0.0 $core "$packages"/system.{text.json,text.encodings.web,io.pipelines}/"$version"/lib/net10.0/*.dll -- \
  "${current[@]/#/-r:}" $here/{Check,Attributes}.cs -main:Attributes
# A library that the framework has too is taken from the program's folder only if its version is listed.
newer="{\"assemblyVersion\":\"$version.0\",\"fileVersion\":\"$version.0\"}"
cat >"$out/package/Cases.deps.json" <<LIST
{"runtimeTarget":{"name":"net10.0"},"libraries":{"Cases/1.0.0":{"type":"project","serviceable":false,"sha512":""}},
 "targets":{"net10.0":{"Cases/1.0.0":{"runtime":{"Cases.dll":{},"Binaron.Serializer.dll":{},
 "System.Text.Json.dll":$newer,"System.Text.Encodings.Web.dll":$newer,"System.IO.Pipelines.dll":$newer}}}}}
LIST
dotnet "$out/package/Cases.dll"

if [ "${1:-}" != cases ]; then
  echo "The core's tests on .NET 11, less those that spend their time in the C# compiler"
  DOTNET_ROLL_FORWARD=Major "$out/host/dotnet" Binaron.Serializer.Tests/$built/Binaron.Serializer.Tests.dll -noLogo -noColor \
    -namespace- Binaron.Serializer.Tests.Generator -namespace- Binaron.Serializer.Tests.Architecture
fi
