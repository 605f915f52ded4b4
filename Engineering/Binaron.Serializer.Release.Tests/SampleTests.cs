using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Reflection;
using System.Runtime.Loader;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Binaron.Serializer.Release.Tests;

/// <summary>Each C# block is the whole of a new console project. The F# blocks are run by <see cref="PackageTests"/>.</summary>
public partial class SampleTests
{
    private const string Integrations = "docs/integrations.md";

    private const string ImplicitUsings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Linq;
        global using System.Net.Http;
        global using System.Threading;
        global using System.Threading.Tasks;
        """;

    private static readonly CSharpParseOptions Syntax = new(LanguageVersion.Preview, preprocessorSymbols: ["NET5_0_OR_GREATER"]);

    private static readonly MetadataReference[] References = [.. Inputs("references.txt").Select(file => MetadataReference.CreateFromFile(file))];

    private static readonly ISourceGenerator[] Generators = GeneratorsIn("System.Text.Json.SourceGeneration.dll", "Binaron.Serializer.Generator.dll");

    public static TheoryData<string, int> Samples => [.. Manual.Samples("csharp").Where(sample => sample.Page != Integrations).Select(sample => (sample.Page, sample.Line))];

    public static TheoryData<int> IntegrationSamples => [.. Manual.Samples("csharp").Where(sample => sample.Page == Integrations).Select(sample => sample.Line)];

    [Theory]
    [MemberData(nameof(IntegrationSamples))]
    public async Task The_integration_works_with_the_real_library(int line)
    {
        bool needsNats = Manual.Samples("csharp").Single(sample => sample.Page == Integrations && sample.Line == line).Code.Contains("NATS_URL", StringComparison.Ordinal);
        Assert.SkipWhen(needsNats && NatsServer.Executable is null, "nats-server is not installed.");
        using NatsServer? nats = needsNats ? await NatsServer.StartAsync() : null;
        Environment.SetEnvironmentVariable("NATS_URL", nats?.Url);

        await The_sample_runs_and_prints_what_its_comments_say(Integrations, line);
    }

    [Theory]
    [MemberData(nameof(Samples))]
    public async Task The_sample_runs_and_prints_what_its_comments_say(string page, int line)
    {
        string code = Manual.Samples("csharp").Single(sample => sample.Page == page && sample.Line == line).Code;
        Assert.True(!code.Contains("WebApplication", StringComparison.Ordinal) || code.Contains("http://127.0.0.1:0", StringComparison.Ordinal), "A server must listen on a free loopback port.");

        string output = await Run(Compile($"#line {line + 1} \"{page}\"\n{code}"));

        Assert.All(PrintedComment().Matches(code), comment => Assert.Contains(comment.Groups[1].Value, output));
    }

    private static string[] Inputs(string list) => File.ReadAllLines(Path.Combine(AppContext.BaseDirectory, list));

    private static ISourceGenerator[] GeneratorsIn(params string[] names) =>
    [
        .. from file in Inputs("analyzers.txt")
           where names.Contains(Path.GetFileName(file))
           from type in Assembly.LoadFrom(file).GetTypes()
           where type.IsDefined(typeof(GeneratorAttribute))
           select ((IIncrementalGenerator)Activator.CreateInstance(type)!).AsSourceGenerator(),
    ];

    private static MethodInfo Compile(string code)
    {
        Compilation compilation = CSharpCompilation.Create(
            "Sample" + Guid.NewGuid().ToString("N"),
            [CSharpSyntaxTree.ParseText(code, Syntax), CSharpSyntaxTree.ParseText(ImplicitUsings, Syntax)],
            References,
            new CSharpCompilationOptions(OutputKind.ConsoleApplication, nullableContextOptions: NullableContextOptions.Enable));
        ISourceGenerator[] generators = code.Contains("using Refit;", StringComparison.Ordinal) ? [.. Generators, .. GeneratorsIn("InterfaceStubGeneratorV2.dll")] : Generators;
        CSharpGeneratorDriver.Create(generators, parseOptions: Syntax, optionsProvider: new BuildProperties())
            .RunGeneratorsAndUpdateCompilation(compilation, out compilation, out var generatorDiagnostics);

        // The SDK leaves out CS1701 too, which says that a library was built for an earlier framework.
        using var image = new MemoryStream();
        Assert.Equal("", string.Join('\n', generatorDiagnostics.Concat(compilation.Emit(image).Diagnostics).Where(diagnostic => diagnostic is { Severity: >= DiagnosticSeverity.Warning, Id: not "CS1701" })));
        image.Position = 0;
        return AssemblyLoadContext.Default.LoadFromStream(image).EntryPoint!;
    }

    private static async Task<string> Run(MethodInfo main)
    {
        TextWriter console = Console.Out;
        using var output = new StringWriter(CultureInfo.InvariantCulture);
        Console.SetOut(output);
        try
        {
            object? exitCode = await Task.Run(() =>
            {
                CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
                return main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, main.GetParameters().Length == 0 ? [] : [Array.Empty<string>()], null);
            }).WaitAsync(TimeSpan.FromMinutes(5));
            Assert.True(exitCode is null or 0, $"The sample ended with {exitCode}.");
        }
        finally
        {
            Console.SetOut(console);
        }

        return output.ToString();
    }

    [GeneratedRegex(@"Console\.WriteLine\(.*\); +// (.+)")]
    private static partial Regex PrintedComment();

    /// <summary>What Refit's package sets in a real project.</summary>
    private sealed class BuildProperties : AnalyzerConfigOptionsProvider
    {
        public override AnalyzerConfigOptions GlobalOptions { get; } = new Values();

        public override AnalyzerConfigOptions GetOptions(SyntaxTree tree) => GlobalOptions;

        public override AnalyzerConfigOptions GetOptions(AdditionalText textFile) => GlobalOptions;

        private sealed class Values : AnalyzerConfigOptions
        {
            public override bool TryGetValue(string key, [NotNullWhen(true)] out string? value) =>
                (value = key == "build_property.RefitGeneratedRequestBuilding" ? "true" : null) is not null;
        }
    }
}
