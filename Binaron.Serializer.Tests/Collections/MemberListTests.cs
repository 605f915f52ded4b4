using Binaron.Serializer.Tests.Support;

namespace Binaron.Serializer.Tests.Collections;

/// <summary>An object loops over its own lists of objects, from the second list on, and must notice all that their codec does.</summary>
public class MemberListTests
{
    public static TheoryData<WireFormat> Formats => [.. Trip.Formats];

    [Theory]
    [MemberData(nameof(Formats))]
    public void Lists_of_any_length_come_back_across_pauses(WireFormat format)
    {
        Node Leaf(int i) => i % 4 == 3 ? null : new() { Text = new string('x', 900 * i), Children = i % 2 == 0 ? [] : null };

        Trip.Check(Parent([.. Enumerable.Range(0, 20).Select(count => Parent([.. Enumerable.Range(0, count).Select(Leaf)]))]), format);
        Trip.Check(new Fork([new([], "a"), new([null, new(null, new string('y', 70_000))], "b")], "c"), format);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_list_that_changes_while_it_is_written_is_an_error(WireFormat format)
    {
        foreach (bool grows in (bool[])[true, false])
        {
            List<Node> list = [new(), new()];
            list[0].Visit(grows ? () => list.Add(null) : list.Clear);

            Assert.Contains("changed", Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(Parent([Parent(list)]), new() { Format = format })).Message);
        }
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_list_with_members_of_its_own_is_refused_at_its_path(WireFormat format) =>
        Assert.Equal("$.Children[1].Children", Trip.WriteFails(Parent([Parent([]), Parent(new Labelled { Label = "lost" })]), format).Path);

    [Theory]
    [MemberData(nameof(Formats))]
    public void An_item_that_does_not_fit_has_its_path(WireFormat format)
    {
        byte[] message = Trip.Write(new Loose { Children = [new Loose { Children = [new Loose(), true] }] }, format);

        Assert.Equal("$.Children[0].Children[1]", Trip.ReadFails<Node>(message, format).Path);
    }

    [Theory]
    [MemberData(nameof(Formats))]
    public void A_cycle_through_a_list_is_an_error_or_is_preserved(WireFormat format)
    {
        Node root = Parent([Parent([])]);
        root.Children[0].Children.Add(root);

        Assert.Throws<BinaronException>(() => BinaronConvert.SerializeToBytes(root, new() { Format = format }));
        Node copy = Trip.Convert<Node, Node>(root, format, new() { PreserveReferences = true }, new() { PreserveReferences = true });
        Assert.Same(copy, copy.Children[0].Children[0]);
    }

    private static Node Parent(List<Node> children) => new() { Children = children };

    private sealed record Fork(List<Fork> Branches, string Text);

    private sealed class Node
    {
        private Action _visit;

        public string Text
        {
            get
            {
                _visit?.Invoke();
                return field;
            }

            set;
        }

        public List<Node> Children { get; set; }

        public void Visit(Action visit) => _visit = visit;
    }

    private sealed class Loose
    {
        public string Text { get; set; }

        public List<object> Children { get; set; }
    }

    private sealed class Labelled : List<Node>
    {
        public string Label { get; set; }
    }
}
