using System.Diagnostics;
using System.Reflection;
using System.Text;

namespace Binaron.Serializer.Cli.Tests;

[Trait("Category", "Package")]
public class PackageTests
{
    [Fact]
    public async Task The_tool_works_as_installed_from_its_package()
    {
        using var folder = new TemporaryFolder();
        string configuration = typeof(PackageTests).Assembly.GetCustomAttribute<AssemblyConfigurationAttribute>()!.Configuration;
        (await Start("dotnet", [], "pack", FindProject(), "--no-build", "--disable-build-servers", "-c", configuration, "-o", folder["feed"])).Succeeded();
        await File.WriteAllTextAsync(folder["nuget.config"], """<configuration><packageSources><clear /><add key="local" value="feed" /></packageSources></configuration>""");
        (await Start("dotnet", [], "tool", "install", "Binaron.Serializer.Cli", "--tool-path", folder["tools"], "--configfile", folder["nuget.config"])).Succeeded();
        string binaron = Path.Combine(folder["tools"], "binaron");

        byte[] json = Encoding.UTF8.GetBytes("{\"Name\":\"é\",\"Sizes\":[1,2]}\n");
        byte[] message = (await Start(binaron, json, "from-json")).Succeeded().Bytes;
        Assert.Equal(json, (await Start(binaron, message, "to-json")).Succeeded().Bytes);
        (await Start(binaron, Tool.Version4(Order.Example), "upgrade", "-o", folder["order.bin"])).Succeeded();
        Assert.Contains("$.Lines[1].Sku", (await Start(binaron, [], "inspect", folder["order.bin"])).Succeeded().Text);
        (await Start(binaron, message[..^1], "validate")).Failed(1, "Path: $.Sizes[1]");
    }

    private static string FindProject()
    {
        var root = new DirectoryInfo(AppContext.BaseDirectory);
        while (!File.Exists(Path.Combine(root.FullName, "Binaron.Serializer.slnx")))
        {
            root = root.Parent!;
        }

        return Path.Combine(root.FullName, "Packages", "Binaron.Serializer.Cli");
    }

    private static async Task<Outcome> Start(string program, byte[] input, params string[] arguments)
    {
        using Process process = Process.Start(new ProcessStartInfo(program, arguments) { RedirectStandardInput = true, RedirectStandardOutput = true, RedirectStandardError = true })!;
        using var output = new MemoryStream();
        Task<string> error = process.StandardError.ReadToEndAsync();
        await process.StandardInput.BaseStream.WriteAsync(input);
        process.StandardInput.Close();
        await process.StandardOutput.BaseStream.CopyToAsync(output);
        await process.WaitForExitAsync();

        // The SDK reports its errors on standard output, and notices on standard error.
        string errors = program != "dotnet" ? await error : process.ExitCode == 0 ? "" : Encoding.UTF8.GetString(output.ToArray()) + await error;
        return new(process.ExitCode, output.ToArray(), errors);
    }
}
