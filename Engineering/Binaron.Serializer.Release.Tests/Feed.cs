using System.Diagnostics;

namespace Binaron.Serializer.Release.Tests;

/// <summary>A temporary folder outside the checkout, with the packages of this build in a feed, and room for projects that install them.</summary>
public sealed class Feed : IAsyncLifetime
{
    public static readonly string[] Packages = ["Binaron.Serializer", "Binaron.Serializer.AspNetCore", "Binaron.Serializer.FSharp", "Binaron.Serializer.JsonNet"];

    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory("binaron-packages-");

    public static string Version => Checkout.Property("Version");

    public string FileOf(string package, string extension) => Path.Combine(_folder.FullName, "feed", $"{package}.{Version}.{extension}");

    public string[] Files(string folder, string pattern) => Directory.GetFiles(Path.Combine(_folder.FullName, folder), pattern, SearchOption.AllDirectories);

    public async ValueTask InitializeAsync()
    {
        File.Copy(Path.Combine(Checkout.Root, "global.json"), Path.Combine(_folder.FullName, "global.json"));
        IEnumerable<string> projects = Packages.Select(package => Directory.GetFiles(Path.Combine(Checkout.Root, package == Packages[0] ? "" : "Packages", package), "*.?sproj").Single());
        Write("Packages.slnx", $"<Solution>{string.Concat(projects.Select(project => $"<Project Path=\"{project}\" />"))}</Solution>");
        await Dotnet("pack", "Packages.slnx", "--no-build", "--disable-build-servers", "-m:1", "-c", Checkout.Configuration, "-o", "feed");

        // Our packages can come only from the feed, into a private folder, so that an older build of the same version is never
        // used. The others come from the machine's own folder, so that no network is needed.
        Write("nuget.config", $"""
            <configuration>
              <packageSources>
                <clear />
                <add key="feed" value="feed" />
                <add key="restored" value="{Checkout.Property("NuGetPackageRoot")}" />
              </packageSources>
              <fallbackPackageFolders><clear /></fallbackPackageFolders>
              <packageSourceMapping>
                <clear />
                <packageSource key="feed"><package pattern="Binaron.*" /></packageSource>
                <packageSource key="restored"><package pattern="*" /></packageSource>
              </packageSourceMapping>
            </configuration>
            """);
        Write("Directory.Build.props", """
            <Project>
              <PropertyGroup>
                <OutputType>Exe</OutputType>
                <TargetFramework>net10.0</TargetFramework>
                <ImplicitUsings>enable</ImplicitUsings>
                <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
                <RestorePackagesPath>$(MSBuildThisFileDirectory)packages</RestorePackagesPath>
                <EmitCompilerGeneratedFiles>true</EmitCompilerGeneratedFiles>
                <NuGetAudit>false</NuGetAudit>
                <UseAppHost>false</UseAppHost>
                <DisableImplicitFSharpCoreReference>true</DisableImplicitFSharpCoreReference>
                <SatelliteResourceLanguages>en</SatelliteResourceLanguages>
              </PropertyGroup>
            </Project>
            """);
    }

    public ValueTask DisposeAsync()
    {
        _folder.Delete(recursive: true);
        return ValueTask.CompletedTask;
    }

    public void Write(string path, string text)
    {
        var file = new FileInfo(Path.Combine(_folder.FullName, path));
        file.Directory!.Create();
        File.WriteAllText(file.FullName, text);
    }

    /// <summary>Builds and runs the project in a folder of its name, and returns what it printed.</summary>
    public async Task<string> Run(string project)
    {
        await Dotnet("build", project, "--disable-build-servers", "-m:1", "-o", Path.Combine(project, "bin"));
        return await Dotnet(Path.Combine(project, "bin", project + ".dll"));
    }

    private async Task<string> Dotnet(params string[] arguments)
    {
        var start = new ProcessStartInfo("dotnet", arguments) { WorkingDirectory = _folder.FullName, RedirectStandardOutput = true, RedirectStandardError = true };
        using Process process = Process.Start(start)!;
        string[] output = await Task.WhenAll(process.StandardOutput.ReadToEndAsync(), process.StandardError.ReadToEndAsync());
        await process.WaitForExitAsync();
        Assert.True(process.ExitCode == 0, $"dotnet {string.Join(' ', arguments)} failed:\n{output[0]}{output[1]}");
        return output[0].ReplaceLineEndings("\n").Trim();
    }
}
