global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Text.Json;
global using System.Text.Json.Serialization;
global using System.Threading.Tasks;
global using Binaron.Serializer;

/// <summary>These programs are compiled without a project, and so without a test framework.</summary>
static class Check
{
    private static int s_passed;
    private static int s_failed;

    public static void Equal<T>(string name, T expected, Func<T> actual)
    {
        string fault;
        try
        {
            T found = actual();
            fault = EqualityComparer<T>.Default.Equals(expected, found) ? null : $"expected {expected} but found {found}";
        }
        catch (Exception error)
        {
            fault = error.ToString();
        }

        Console.Write(fault is null ? "" : $"FAILED {name}: {fault}\n");
        _ = fault is null ? s_passed++ : s_failed++;
    }

    public static void Refused(string name, string mention, Action act) => Equal(name, mention, () =>
    {
        try
        {
            act();
            return "no error";
        }
        catch (BinaronException error)
        {
            return error.Message.Contains(mention) ? mention : error.Message;
        }
    });

    /// <summary>Also through a stream that gives one byte at a time, which makes every codec stop and resume.</summary>
    public static void RoundTrips<T>(string name, T value, Func<T, object> show, BinaronSerializer settings = null)
    {
        foreach (WireFormat format in new[] { WireFormat.Binary, WireFormat.Json })
        {
            BinaronSerializer serializer = (settings ?? new()) with { Format = format };
            Equal($"{name}, {format}", show(value), () => show(serializer.Deserialize<T>(serializer.SerializeToBytes(value))));
            Equal($"{name}, {format}, trickled", show(value), () => show(serializer.DeserializeAsync<T>(new Trickle(serializer.SerializeToBytes(value))).AsTask().Result));
        }
    }

    public static int Report()
    {
        Console.WriteLine($"{s_passed} cases passed, {s_failed} failed");
        return s_failed == 0 && s_passed > 0 ? 0 : 1;
    }

    private sealed class Trickle(byte[] bytes) : MemoryStream(bytes)
    {
        public override async ValueTask<int> ReadAsync(Memory<byte> buffer, System.Threading.CancellationToken cancellationToken = default)
        {
            if (Length < 1000)
            {
                await Task.Yield();
            }

            return Read(buffer.Span[..Math.Min(Length < 1000 ? 1 : 999, buffer.Length)]);
        }
    }
}
