using System.Runtime.InteropServices;

namespace Binaron.Serializer.Cli.IO;

/// <summary>A file that gets its content only if the run succeeds: it is written beside its place and then moved there.</summary>
internal sealed class OutputFile : IDisposable
{
    private readonly string _path;
    private readonly string? _draft;
    private readonly PosixSignalRegistration[] _signals;
    private bool _isKept;

    public OutputFile(string path)
    {
        var target = new FileInfo(Resolve(path));
        if (Directory.Exists(path) || target.Directory is not { Exists: true } && !File.Exists(path))
        {
            throw new IOException($"Cannot write '{path}': {(Directory.Exists(path) ? "it is a folder" : "its folder does not exist")}.");
        }

        // Devices and pipes must not be replaced, and cannot be told from an empty file, which is emptied again after a failure.
        bool isDirect = File.Exists(path) && (!target.Exists || target.Length == 0);
        _path = target.FullName;
        _draft = isDirect ? null : Path.Combine(target.DirectoryName!, $".binaron-{Path.GetRandomFileName()}");
        var options = new FileStreamOptions { Mode = isDirect ? FileMode.OpenOrCreate : FileMode.CreateNew, Access = FileAccess.Write, Share = FileShare.ReadWrite | FileShare.Delete, BufferSize = 0 };
        if (!isDirect && target.Exists)
        {
            // Moving a file over one that is write-protected would succeed.
            File.OpenHandle(_path, FileMode.Open, FileAccess.Write, FileShare.ReadWrite).Dispose();
            if (!OperatingSystem.IsWindows())
            {
                options.UnixCreateMode = target.UnixFileMode;
            }
        }

        Stream = new(_draft ?? path, options);
        if (!OperatingSystem.IsWindows() && options.UnixCreateMode is { } mode && File.GetUnixFileMode(Stream.SafeFileHandle) != mode)
        {
            // The process's mask took some of the permissions away.
            File.SetUnixFileMode(Stream.SafeFileHandle, mode);
        }

        _signals = Array.ConvertAll([PosixSignal.SIGINT, PosixSignal.SIGTERM, PosixSignal.SIGHUP], signal => PosixSignalRegistration.Create(signal, _ => Discard()));
    }

    public FileStream Stream { get; }

    /// <summary>The full path, with every link on it followed.</summary>
    public static string Resolve(string path)
    {
        var file = new FileInfo(path);
        FileSystemInfo? target = file.LinkTarget is null ? null : file.ResolveLinkTarget(returnFinalTarget: true);
        return target is not null ? Resolve(target.FullName) : file.DirectoryName is { } folder ? Path.Combine(Resolve(folder), file.Name) : file.FullName;
    }

    public void Keep()
    {
        Stream.Flush(flushToDisk: _draft is not null);
        Stream.Dispose();
        if (_draft is not null)
        {
            File.Move(_draft, _path, overwrite: true);
        }

        _isKept = true;
    }

    public void Dispose()
    {
        Array.ForEach(_signals, signal => signal.Dispose());
        Discard();
        Stream.Dispose();
    }

    private void Discard()
    {
        if (!_isKept && _draft is not null)
        {
            File.Delete(_draft);
        }
        else if (!_isKept && Stream.CanSeek && Stream.Length > 0)
        {
            Stream.SetLength(0);
        }
    }
}
