using System.Reflection;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

public class ServiceCountTests
{
    [Theory]
    [BothFormats]
    public void A_service_is_created_once_for_each_object_however_its_members_come(WireFormat format)
    {
        object[] messages = [new { A = 1, B = "b", C = new MixedPart(), D = new[] { 1 } }, new { b = "b", a = 1 }, new { A = "misfit", B = "b" }, new { B = "b" }];
        foreach (object message in messages)
        {
            var clocks = new Clocks();
            var options = new DeserializerOptions { ObjectActivator = clocks, SkipMismatchedValues = true };
            foreach ((_, Func<MixedSupplied[]> read) in Trip.Readers<MixedSupplied[]>(Trip.Write(new[] { message, message, message }, format), format, options))
            {
                clocks.Made.Clear();
                MixedSupplied[] copies = read();
                Assert.Equal(clocks.Made, copies.Select(static copy => copy.Clock));
                Assert.All(copies, static copy => Assert.Equal("b", copy.B));
            }
        }
    }

    private sealed class Clock : TimeProvider;

    private sealed class Clocks : IObjectActivator
    {
        public List<TimeProvider> Made { get; } = [];

        public object? Create(Type type) => null;

        public object? GetArgument(ParameterInfo parameter)
        {
            if (parameter.ParameterType != typeof(TimeProvider))
            {
                return null;
            }

            Made.Add(new Clock());
            return Made[^1];
        }
    }
}
