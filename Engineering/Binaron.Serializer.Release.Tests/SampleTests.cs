using System.Globalization;
using System.Reflection;
using System.Runtime.Loader;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Binaron.Serializer.Release.Tests;

/// <summary>Each C# block is the whole of a new console project. The F# blocks are run by <see cref="PackageTests"/>.</summary>
public partial class SampleTests
{
    private const string ImplicitUsings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Linq;
        global using System.Net.Http;
        global using System.Threading;
        global using System.Threading.Tasks;
        """;

    private static readonly CSharpParseOptions Syntax = new(LanguageVersion.Preview);

    private static readonly MetadataReference[] References = [.. Inputs("references.txt").Select(file => MetadataReference.CreateFromFile(file))];

    private static readonly ISourceGenerator[] Generators =
    [
        .. from file in Inputs("analyzers.txt")
           where Path.GetFileName(file) is "System.Text.Json.SourceGeneration.dll" or "Binaron.Serializer.Generator.dll"
           from type in Assembly.LoadFrom(file).GetExportedTypes()
           where type.IsDefined(typeof(GeneratorAttribute))
           select ((IIncrementalGenerator)Activator.CreateInstance(type)!).AsSourceGenerator(),
    ];

    public static TheoryData<string, int> Samples => [.. Manual.Samples("csharp").Select(sample => (sample.Page, sample.Line))];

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

    private static MethodInfo Compile(string code)
    {
        Compilation compilation = CSharpCompilation.Create(
            "Sample" + Guid.NewGuid().ToString("N"),
            [CSharpSyntaxTree.ParseText(code, Syntax), CSharpSyntaxTree.ParseText(ImplicitUsings, Syntax)],
            References,
            new CSharpCompilationOptions(OutputKind.ConsoleApplication, nullableContextOptions: NullableContextOptions.Enable));
        CSharpGeneratorDriver.Create(Generators, parseOptions: Syntax).RunGeneratorsAndUpdateCompilation(compilation, out compilation, out var generatorDiagnostics);

        using var image = new MemoryStream();
        Assert.Equal("", string.Join('\n', generatorDiagnostics.Concat(compilation.Emit(image).Diagnostics).Where(diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning)));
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
}
