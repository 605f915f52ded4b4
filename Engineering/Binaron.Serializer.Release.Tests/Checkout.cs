using System.Reflection;

namespace Binaron.Serializer.Release.Tests;

/// <summary>The repository, and the build that these tests came from.</summary>
internal static class Checkout
{
    public static string Root { get; } = FindRoot();

    public static string Configuration => typeof(Checkout).Assembly.GetCustomAttribute<AssemblyConfigurationAttribute>()!.Configuration;

    public static string Property(string name) =>
        typeof(Checkout).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>().Single(property => property.Key == name).Value!;

    private static string FindRoot()
    {
        var root = new DirectoryInfo(AppContext.BaseDirectory);
        while (!File.Exists(Path.Combine(root.FullName, "Binaron.Serializer.slnx")))
        {
            root = root.Parent!;
        }

        return root.FullName;
    }
}
