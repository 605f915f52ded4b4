using System.Text;

namespace Binaron.Serializer.Cli.Tests;

/// <summary>Runs the tool in this process.</summary>
internal static class Tool
{
    public static Outcome Run(byte[] input, params string[] arguments) => Run(new MemoryStream(input), host => host, arguments);

    public static Outcome Run(string input, params string[] arguments) => Run(Encoding.UTF8.GetBytes(input), arguments);

    public static Outcome Run(Stream input, Func<Host, Host> adjust, params string[] arguments)
    {
        using var output = new MemoryStream();
        using var error = new StringWriter();
        int code = CommandLine.Run(arguments, adjust(new Host(input, output, error)));
        return new(code, output.ToArray(), error.ToString());
    }

    public static string ToJson(byte[] message) => Run(message, "to-json").Succeeded().Text;

    public static byte[] FromJson(string json, params string[] options) => Run(json, ["from-json", .. options]).Succeeded().Bytes;

    public static byte[] Version5<T>(T value) => BinaronConvert.SerializeToBytes(value);

    public static byte[] Version4<T>(T value) => BinaronConvert.SerializeToBytes(value, new() { Format = WireFormat.Binaron4 });
}

internal sealed record Outcome(int Code, byte[] Bytes, string Error)
{
    public string Text => Encoding.UTF8.GetString(Bytes);

    public Outcome Succeeded()
    {
        Assert.Equal((0, ""), (Code, Error));
        return this;
    }

    public Outcome Failed(int code, string message)
    {
        Assert.Contains(message, Error);
        Assert.Equal(code, Code);
        return this;
    }
}

internal sealed class TemporaryFolder : IDisposable
{
    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory("binaron-");

    public string Path => _folder.FullName;

    public IEnumerable<string> Names => _folder.GetFileSystemInfos().Select(entry => entry.Name).Order(StringComparer.Ordinal);

    public string this[string name] => System.IO.Path.Combine(Path, name);

    public void Dispose() => _folder.Delete(recursive: true);
}
