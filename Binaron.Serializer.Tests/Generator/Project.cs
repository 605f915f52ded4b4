using System.Collections.Immutable;
using System.Diagnostics;
using Binaron.Serializer.Generator;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Emit;

namespace Binaron.Serializer.Tests.Generator;

/// <summary>A source file compiled with the generator. It runs in a process of its own, because a registration lasts.</summary>
internal sealed class Project
{
    private const string Usings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Runtime.Serialization;
        global using System.Text.Json.Serialization;
        global using Binaron.Serializer;
        """;

    private const string OtherUsings = "using System.Linq; using System.Threading; using System.Threading.Tasks;";

    /// <summary>The oldest compiler that the generator supports has the <c>field</c> keyword only as a preview.</summary>
    public static CSharpParseOptions Language { get; } = new(LanguageVersion.Preview);

    private static readonly string Library = typeof(BinaronConvert).Assembly.Location;

    private static readonly MetadataReference[] References =
    [
        .. Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location)!, "System*.dll")
            .Where(path => !path.Contains("Native", StringComparison.Ordinal)).Append(Library).Select(path => MetadataReference.CreateFromFile(path)),
    ];

    private readonly Project? _referenced;

    public Project(string source, string name = "App", Project? referenced = null, string[]? others = null, bool isNative = false)
    {
        _referenced = referenced;
        SyntaxTree tree = CSharpSyntaxTree.ParseText(source, Language);
        bool isProgram = tree.GetCompilationUnitRoot().Members.Any(SyntaxKind.GlobalStatement);
        Input = CSharpCompilation.Create(
            name,
            [tree, CSharpSyntaxTree.ParseText(Usings, Language), .. (others ?? []).Select(other => CSharpSyntaxTree.ParseText(OtherUsings + other, Language))],
            referenced is null ? References : [.. References, MetadataReference.CreateFromImage(referenced.Emit(asReference: true))],
            new CSharpCompilationOptions(isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
        Driver = CSharpGeneratorDriver
            .Create([new BinaronGenerator().AsSourceGenerator()], parseOptions: Language, optionsProvider: isNative ? new NativeOptions() : null, driverOptions: new(default, trackIncrementalGeneratorSteps: true))
            .RunGeneratorsAndUpdateCompilation(Input, out Compilation output, out ImmutableArray<Diagnostic> diagnostics);
        (Output, Diagnostics) = (output, diagnostics);
    }

    public Compilation Input { get; }

    public Compilation Output { get; }

    public GeneratorDriver Driver { get; }

    /// <summary>The generator's own.</summary>
    public ImmutableArray<Diagnostic> Diagnostics { get; }

    /// <summary>The assembly, after checking that the generated code gives neither an error nor a warning.</summary>
    public byte[] Emit(bool asReference = false)
    {
        using var image = new MemoryStream();
        EmitResult result = Output.Emit(image, options: new EmitOptions(metadataOnly: asReference, includePrivateMembers: !asReference));
        Assert.DoesNotContain(result.Diagnostics, diagnostic => diagnostic.Severity == DiagnosticSeverity.Error
            || (diagnostic.Severity == DiagnosticSeverity.Warning && !Input.ContainsSyntaxTree(diagnostic.Location.SourceTree)));
        return image.ToArray();
    }

    /// <summary>The lines that the program prints. Without dynamic code and IL, the library behaves as it does under Native AOT.</summary>
    public string[] Run(bool hasDynamicCode, bool hasIL = false)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        try
        {
            for (Project? project = this; project is not null; project = project._referenced)
            {
                File.WriteAllBytes(Path.Combine(folder.FullName, project.Input.AssemblyName + ".dll"), project.Emit());
            }

            File.Copy(Library, Path.Combine(folder.FullName, Path.GetFileName(Library)));
            File.WriteAllText(Path.Combine(folder.FullName, "App.runtimeconfig.json"), $$"""
                { "runtimeOptions": {
                    "framework": { "name": "Microsoft.NETCore.App", "version": "10.0.0" },
                    "configProperties": {
                      "Binaron.Serializer.IgnoreIL": {{(hasIL ? "false" : "true")}},
                      "System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported": {{(hasDynamicCode ? "true" : "false")}} } } }
                """);
            using Process process = Process.Start(new ProcessStartInfo("dotnet", [Path.Combine(folder.FullName, "App.dll")]) { RedirectStandardOutput = true, RedirectStandardError = true })!;
            Task<string> output = process.StandardOutput.ReadToEndAsync();
            string errors = process.StandardError.ReadToEnd();
            Assert.True(errors.Length == 0, errors);
            process.WaitForExit();
            return output.GetAwaiter().GetResult().Split(Environment.NewLine, StringSplitOptions.RemoveEmptyEntries);
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }

    /// <summary>What the build tells a generator in a project with <c>PublishAot</c>.</summary>
    private sealed class NativeOptions : AnalyzerConfigOptionsProvider
    {
        public override AnalyzerConfigOptions GlobalOptions { get; } = new Properties();

        public override AnalyzerConfigOptions GetOptions(SyntaxTree tree) => GlobalOptions;

        public override AnalyzerConfigOptions GetOptions(AdditionalText textFile) => GlobalOptions;

        private sealed class Properties : AnalyzerConfigOptions
        {
            public override bool TryGetValue(string key, out string value)
            {
                value = "true";
                return key == "build_property.EnableAotAnalyzer";
            }
        }
    }
}
