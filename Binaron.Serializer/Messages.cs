using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Formats.Json;

namespace Binaron.Serializer;

/// <summary>Reads all the messages of a stream. It has ended cleanly if there is no byte where a message would begin.</summary>
internal static class Messages
{
    public static IEnumerable<T> Read<T>(Stream stream, BinaronSerializer options) =>
        options.Format == WireFormat.Json ? ReadLines<T>(stream, options with { JsonLines = true }) : ReadBinary<T>(stream, options);

    public static IAsyncEnumerable<T> ReadAsync<T>(Stream stream, BinaronSerializer options, CancellationToken cancellationToken) =>
        options.Format == WireFormat.Json
            ? Reading.ReadItemsAsync<T>(stream, options with { JsonLines = true }, cancellationToken)
            : ReadBinaryAsync<T>(stream, options, cancellationToken);

    private static IEnumerable<T> ReadBinary<T>(Stream stream, BinaronSerializer options)
    {
        while (Reading.TryRead(stream, options, out T message))
        {
            yield return message;
        }
    }

    private static async IAsyncEnumerable<T> ReadBinaryAsync<T>(Stream stream, BinaronSerializer options, [EnumeratorCancellation] CancellationToken cancellationToken)
    {
        while (await Reading.TryReadAsync<T>(stream, options, cancellationToken).ConfigureAwait(false) is (true, var message))
        {
            yield return message;
        }
    }

    private static IEnumerable<T> ReadLines<T>(Stream stream, BinaronSerializer options)
    {
        ReadContext context = ContextPool.BorrowReading();
        context.Begin(options);
        try
        {
            context.OpenSource(stream, isAsync: false, default);
            var pump = new ItemPump<JsonWireReader, T>(Roots.Decoder<JsonWireReader, T>(options, RootType.Of<T>(), null), context);
            while (pump.MoveNext() == Step.Item)
            {
                yield return pump.Current;
            }
        }
        finally
        {
            context.End();
            ContextPool.Return(context);
        }
    }
}
