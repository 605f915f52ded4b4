namespace Binaron.Serializer.Tests.Support;

/// <summary>Finds the test data that is kept in <c>shared/data</c> beside the checkout.</summary>
public static class SharedData
{
    /// <summary>The data's folder, or null if there is none.</summary>
    public static string? Root { get; } = FindRoot();

    /// <summary>The path of a file or folder in the data. Skips the test if it is missing.</summary>
    public static string Find(params string[] parts)
    {
        string? path = Root is null ? null : Path.Combine([Root, .. parts]);
        Assert.SkipUnless(Path.Exists(path), $"../shared/data/{string.Join('/', parts)} is missing.");
        return path;
    }

    public static byte[] Read(params string[] parts) => File.ReadAllBytes(Find(parts));

    private static string? FindRoot()
    {
        for (DirectoryInfo? folder = new(AppContext.BaseDirectory); folder is not null; folder = folder.Parent)
        {
            string candidate = Path.Combine(folder.FullName, "shared", "data");
            if (Directory.Exists(candidate))
            {
                return candidate;
            }
        }

        return null;
    }
}
