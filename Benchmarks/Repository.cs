namespace Benchmarks;

internal static class Repository
{
    /// <summary>The checkout that this program was built in, or the current folder if it has been moved out.</summary>
    public static string Root
    {
        get
        {
            DirectoryInfo? folder = new(AppContext.BaseDirectory);
            while (folder is not null && !File.Exists(Path.Combine(folder.FullName, "Binaron.Serializer.slnx")))
            {
                folder = folder.Parent;
            }

            return folder?.FullName ?? Environment.CurrentDirectory;
        }
    }
}
