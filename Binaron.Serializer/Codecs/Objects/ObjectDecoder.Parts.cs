using System.Reflection;
using System.Runtime.CompilerServices;
using Binaron.Serializer.Accessors;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

internal sealed partial class ObjectDecoder<TReader, T>
{
    /// <summary>Consecutive slots that one body reads.</summary>
    private sealed record Run(ReadBody<TReader, T> Body, ReadSlot<TReader>[] Slots, int Start);

    /// <summary>What the type needs for reading. Each piece is built on first use, so a type may contain itself.</summary>
    private sealed class Parts
    {
        private readonly Run?[] _runs;

        public Parts(Rules rules, ObjectContract contract)
        {
            Layout = new ReadLayout<TReader>(rules, contract);
            IsDirect = contract is { Fault: null, ConstructionFault: null, Polymorphism: null, Type.IsAbstract: false };
            _runs = new Run?[Layout.Slots.Length];
            bool takesArguments = contract.Parameters.Count > 0;
            if (IsDirect && Layout.IsPlain && (takesArguments || !typeof(T).IsValueType || contract.Constructor is null))
            {
                Lane = Bodies.ReadLane<TReader, T>(Layout.Models, contract.Constructor, Layout.ParameterSlots);
                IsOneRun = !takesArguments;
            }
        }

        public ReadLayout<TReader> Layout { get; }

        /// <summary>Whether an object is always of this type and can be constructed, unless the call has factories or an activator.</summary>
        public bool IsDirect { get; }

        public ReadLane<TReader, T>? Lane { get; }

        /// <summary>Whether the first run holds all the members, and its body constructs the instance if there is none.</summary>
        public bool IsOneRun { get; }

        public Plan OwnPlan => field ??= Plan.Identity(Layout.Shape);

        public Accessor<T> Accessor => field ??= Bodies.Accessor<T>(Layout.Models, Layout.Contract.Constructor);

        /// <summary>The run that a slot is in, if a body can read it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Run? RunAt(int index) => _runs[index] ?? (Layout.RunAround(index).End > 0 ? CreateRun(index) : null);

        private Run CreateRun(int index)
        {
            (int start, int end) = Layout.RunAround(index);
            ConstructorInfo? constructor = IsOneRun ? Layout.Contract.Constructor : null;
            var run = new Run(Bodies.Reader<TReader, T>(Layout.Models[start..end], constructor), [.. Layout.Slots.AsSpan(start..end)], start);
            Array.Fill(_runs, run, start, end - start);
            return run;
        }
    }
}
