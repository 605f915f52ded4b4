using System.IO.Compression;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Xml.Linq;

namespace Binaron.Serializer.Release.Tests;

[Trait("Category", "Package")]
public class PackageTests(Feed feed) : IClassFixture<Feed>
{
    public static TheoryData<string> Packages => [.. Feed.Packages];

    [Theory]
    [MemberData(nameof(Packages))]
    public void The_package_carries_a_readme_docs_symbols_and_the_licence(string name)
    {
        using ZipArchive package = ZipFile.OpenRead(feed.FileOf(name, "nupkg"));
        Assert.Equal(File.ReadAllText(Path.Combine(Checkout.Root, "README.md")), Read(package, "README.md"));
        Assert.Equal(File.ReadAllText(Path.Combine(Checkout.Root, "LICENSE")), Read(package, "LICENSE"));
        Assert.NotEmpty(XDocument.Parse(Read(package, $"lib/net10.0/{name}.xml")).Descendants("summary"));

        ILookup<string, string> manifest = XDocument.Parse(Read(package, name + ".nuspec")).Descendants().ToLookup(element => element.Name.LocalName, element => element.Value);
        Assert.Equal(["MIT"], manifest["license"]);
        Assert.Equal(["README.md"], manifest["readme"]);

        using ZipArchive symbols = ZipFile.OpenRead(feed.FileOf(name, "snupkg"));
        Assert.StartsWith("BSJB", Read(symbols, $"lib/net10.0/{name}.pdb"));
    }

    [Theory]
    [InlineData("linux-x64")]
    [InlineData("linux-arm64")]
    [InlineData("win-x64")]
    [InlineData("osx-arm64")]
    public void The_core_carries_a_precompiled_image_of_the_same_assembly(string runtime)
    {
        using ZipArchive package = ZipFile.OpenRead(feed.FileOf("Binaron.Serializer", "nupkg"));
        (Guid portable, bool isPortablePrecompiled) = Inspect(package, "lib/net10.0/Binaron.Serializer.dll");

        Assert.False(isPortablePrecompiled);
        Assert.Equal((portable, true), Inspect(package, $"runtimes/{runtime}/lib/net10.0/Binaron.Serializer.dll"));
    }

    [Fact]
    public async Task The_core_and_its_generator_work_in_a_new_console_project()
    {
        feed.Write("App/App.csproj", Project("Microsoft.NET.Sdk", "Binaron.Serializer"));
        feed.Write("App/Program.cs", """
            using Binaron.Serializer;

            [assembly: BinaronSerializable(typeof(Order))]

            byte[] message = BinaronConvert.SerializeToBytes(new Order(7, ["tea"]));
            Console.WriteLine(BinaronConvert.ToJson(BinaronConvert.Deserialize<Order>(message)));

            record Order(int Id, List<string> Lines);
            """);

        Assert.Equal("""{"Id":7,"Lines":["tea"]}""", await feed.Run("App"));
        Assert.Contains(feed.Files("App/obj", "*.cs"), file => file.Contains("Binaron.Serializer.Generator", StringComparison.Ordinal));
    }

    [Fact]
    public async Task The_web_package_works_in_a_new_web_project()
    {
        feed.Write("Web/Web.csproj", Project("Microsoft.NET.Sdk.Web", "Binaron.Serializer.AspNetCore"));
        feed.Write("Web/Program.cs", """
            using Binaron.Serializer.Http;

            WebApplicationBuilder builder = WebApplication.CreateBuilder();
            builder.Logging.ClearProviders();
            await using WebApplication app = builder.Build();
            app.MapPost("/orders", (Order order) => order with { Id = 1 }).WithBinaron();
            app.Urls.Add("http://127.0.0.1:0");
            await app.StartAsync();

            using var client = new HttpClient { BaseAddress = new Uri(app.Urls.Single()) };
            using HttpResponseMessage response = await client.PostAsBinaronAsync("/orders", new Order(0, "Ann"));
            Console.WriteLine($"{response.Content.Headers.ContentType} {await response.Content.ReadFromBinaronAsync<Order>()}");

            record Order(int Id, string Customer);
            """);

        Assert.Equal("application/x-binaron Order { Id = 1, Customer = Ann }", await feed.Run("Web"));
    }

    [Fact]
    public async Task The_JsonNet_package_works_in_a_new_console_project()
    {
        feed.Write("Net/Net.csproj", Project("Microsoft.NET.Sdk", "Binaron.Serializer.JsonNet"));
        feed.Write("Net/Program.cs", """
            using Binaron.Serializer;
            using Newtonsoft.Json.Linq;

            BinaronSerializer serializer = new BinaronSerializer().WithJsonNet();
            Console.WriteLine(serializer.ToJson(serializer.Deserialize<JArray>(serializer.SerializeToBytes(new JArray(1, "tea")))));
            """);

        Assert.Equal("""[1,"tea"]""", await feed.Run("Net"));
    }

    [Fact]
    public async Task The_FSharp_package_runs_the_manuals_samples_in_a_new_project()
    {
        string[] sources =
        [
            .. Manual.Samples("fsharp").Select(sample => $"printfn \"{sample.Page}:{sample.Line}\"\n{sample.Code}"),
            """
            open Binaron.Serializer.FSharp
            let message = Serializer.SerializeBinary(Serializer.Deserialize "[1, true]")
            printfn "%s" (Serializer.Serialize(Serializer.DeserializeBinary(System.ReadOnlySpan message)))
            """,
        ];
        feed.Write("Samples/Program.fs", "module Program\n" + string.Concat(sources.Select((source, i) => $"module Sample{i} =\n    {source.ReplaceLineEndings("\n    ")}\n")));

        string version = XDocument.Load(Path.Combine(Checkout.Root, "Directory.Packages.props")).Descendants("PackageVersion")
            .Single(package => (string?)package.Attribute("Include") == "FSharp.Data").Attribute("Version")!.Value;
        feed.Write("Samples/Samples.fsproj", Project("Microsoft.NET.Sdk", "Binaron.Serializer.FSharp", $"""<PackageReference Include="FSharp.Data" Version="{version}" /><Compile Include="Program.fs" />"""));

        string output = await feed.Run("Samples");

        Assert.NotEmpty(Manual.Samples("fsharp"));
        Assert.All(Manual.Samples("fsharp"), sample => Assert.Contains($"{sample.Page}:{sample.Line}\n", output));
        Assert.EndsWith("[1,true]", output);
    }

    private static string Project(string sdk, string package, string items = "") =>
        $"""<Project Sdk="{sdk}"><ItemGroup><PackageReference Include="{package}" Version="{Feed.Version}" />{items}</ItemGroup></Project>""";

    private static (Guid Module, bool IsPrecompiled) Inspect(ZipArchive package, string path)
    {
        var bytes = new MemoryStream();
        package.GetEntry(path)!.Open().CopyTo(bytes);
        using var image = new PEReader([.. bytes.ToArray()]);
        MetadataReader metadata = image.GetMetadataReader();
        return (metadata.GetGuid(metadata.GetModuleDefinition().Mvid), image.PEHeaders.CorHeader!.ManagedNativeHeaderDirectory.Size > 0);
    }

    private static string Read(ZipArchive package, string path)
    {
        ZipArchiveEntry? entry = package.GetEntry(path);
        Assert.True(entry is not null, $"The package has no {path}.");
        using var reader = new StreamReader(entry.Open());
        return reader.ReadToEnd();
    }
}
