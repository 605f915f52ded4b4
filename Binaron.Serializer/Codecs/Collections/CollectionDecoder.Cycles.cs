using System.Runtime.CompilerServices;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Collections;

// On a cycle, a key may be an object whose members are still to come, and with them its hash code or its place in an order.
// The collection is filled at once all the same, since its owner may look at it, and is looked over when the root is complete.
internal abstract partial class CollectionDecoder<TReader, TCollection, TItem>
{
    /// <summary>Whether the result goes straight into a field, so that nobody can have copied it before it is filled again.</summary>
    public bool IsKept { get; set; }

    public sealed override Decoder<TReader> ForMember(ObjectContract owner, MemberContract member)
    {
        bool isKept = Rules.Key.PreservesReferences && Mode is null && Kind is { Keying.HasObjects: true, Layout: Layout.Other }
            && owner.Parameters.Count == 0 && (member.Restoration != Restoration.Set || PlainCode.StoresOnly(member.Model));
        if (!isKept)
        {
            return this;
        }

        CollectionDecoder<TReader, TCollection, TItem> decoder = Copy(null);
        decoder.IsKept = true;
        return decoder;
    }

    private static Problem FilledTooEarly(Type type) => Problem.Unsupported(
        $"A {Faults.Name(type)} lies on a cycle, so it had to be filled before its keys were complete, and it cannot be filled again. "
        + "Hold a mutable one in a field or an auto-property of a class with a parameterless constructor, or declare the members that "
        + "identify a key before those that lead back to it.");

    private bool MayHoldIncomplete(in Progress progress, ReadOnlySpan<TItem> items) =>
        Kind.Keying is { HasObjects: true } && !items.IsEmpty && !Rules.FollowsJsonContract
        && (Kind.Layout == Layout.Other || (Mode is not null && progress.Value is ISet<TItem>));

    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool AssembleOnCycle(ReadContext context, Progress progress, ReadOnlySpan<TItem> items, ref TCollection value)
    {
        if (IsKept && !progress.IsEarly && Kind.Create?.Invoke(progress.Model) is { } empty)
        {
            (progress.Value, progress.IsEarly) = ((TCollection)empty, true);
        }

        bool canRefill = Mode == FillMode.Replace || (IsKept && progress.IsEarly);
        bool hasFailed = false;
        try
        {
            if (canRefill)
            {
                value = progress.Value;
                context.Share(progress.Container.Id, value);
                Kind.Fill!(value!, items, FillMode.Replace);
            }
            else if (!Construct(context, in progress, items, ref value))
            {
                return false;
            }
        }
        catch (Exception error) when (error is NullReferenceException or ArgumentException or InvalidOperationException or UnfitItemsException)
        {
            // A hash code or a comparison may need a member that is still null. If that is not why, filling it again fails too.
            if (!canRefill)
            {
                return context.Fail(FilledTooEarly(typeof(TCollection)), cause: error);
            }

            hasFailed = true;
        }

        context.SettleLater(new Unsettled(this, value, items.ToArray(), progress.Container.Kind, canRefill, hasFailed));
        return true;
    }

    private sealed class Unsettled(CollectionDecoder<TReader, TCollection, TItem> decoder, TCollection collection, TItem[] items, TokenKind token, bool canRefill, bool hasFailed)
        : IUnsettled
    {
        private bool IsSound => decoder.Kind.Keying!.FindsAll(collection!, items);

        public bool Repair(ReadContext context)
        {
            try
            {
                if (canRefill && (hasFailed || !IsSound))
                {
                    decoder.Kind.Fill!(collection!, items, FillMode.Replace);
                }

                return true;
            }
            catch (UnfitItemsException unfit)
            {
                return context.Fail(Problem.Mismatch(unfit.Message), cause: unfit.InnerException);
            }
        }

        public bool Check(ReadContext context) => IsSound ? decoder.HasAll(context, token, items, collection) : context.Fail(FilledTooEarly(collection!.GetType()));
    }
}
