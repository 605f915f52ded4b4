using System.Text.Json.Serialization;
using Binaron.Serializer.CustomObject;
using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Corpus;

public sealed class IdentifierTests
{
    [Theory, BothFormats]
    public void Any_number_of_types_can_be_told_apart(WireFormat format)
    {
        var map = new TypeMap<Note>();
        List<Note> notes = [];
        Type type = typeof(int);
        for (int i = 0; i < 40; i++)
        {
            type = typeof(Tagged<>).MakeGenericType(type);
            map.Add(type, i % 2 == 0 ? $"note-{i}" : new string('é', 5 * i));
            notes.Add((Note)Activator.CreateInstance(type));
            notes[i].Number = i;
        }

        Trip.Check<List<Note>>([.. notes, .. notes.AsEnumerable().Reverse()], format, new() { CustomObjectIdentifierProviders = { map } }, new() { CustomObjectFactories = { map } });
    }

    [Theory, BothFormats]
    public void A_map_can_take_all_derived_types_of_an_assembly(WireFormat format)
    {
        TypeMap<Signal> map = new TypeMap<Signal>().AddAssembly();
        Trip.Check<Signal[]>([new Start { At = 1 }, new Restart { At = 2, Times = 3 }], format, new() { CustomObjectIdentifierProviders = { map } }, new() { CustomObjectFactories = { map } });
    }

    [Theory, BothFormats]
    public void A_type_member_identifies_wherever_it_stands(WireFormat format)
    {
        Dictionary<string, object>[] sent = [new() { ["$type"] = "cat", ["Lives"] = 9 }, new() { ["Lives"] = 8, ["$type"] = "cat" }];
        Assert.Equal([9, 8], Messages.As<Pet[]>(sent, format).Select(pet => Assert.IsType<Cat>(pet).Lives));
    }

    [Theory, BothFormats]
    public void A_listed_type_is_identified_in_an_object_slot(WireFormat format) =>
        Assert.Equal(9, Assert.IsType<Cat>(Trip.Convert<object[], Pet[]>([new Cat { Lives = 9 }], format).Single()).Lives);

    [Theory, BothFormats]
    public void Under_the_JSON_contract_a_dictionary_keeps_an_identifier(WireFormat format)
    {
        byte[] message = Trip.Write<Pet>(new Cat { Lives = 9 }, format);
        Dictionary<string, object> read = Trip.Read<Dictionary<string, object>>(message, format, new() { RuleSet = RuleSet.SystemTextJson });
        Assert.Equal("$type=cat Lives=9", string.Join(' ', read.Select(entry => $"{entry.Key}={entry.Value}")));
        Trip.ReadFails<Dictionary<string, int>>(message, format, new() { RuleSet = RuleSet.SystemTextJson });
    }

    public abstract class Note
    {
        public int Number { get; set; }
    }

    public sealed class Tagged<T> : Note;

    public abstract class Signal;

    public class Start : Signal
    {
        public int At { get; set; }
    }

    public sealed class Restart : Start
    {
        public int Times { get; set; }
    }

    [JsonDerivedType(typeof(Cat), "cat")]
    public abstract class Pet;

    public sealed class Cat : Pet
    {
        public int Lives { get; set; }
    }
}
