using System.Text.Encodings.Web;
using System.Text.Json;
using Binaron.Serializer.Codecs.Outlines;
using Binaron.Serializer.Engine;
using Binaron.Serializer.Metadata;

namespace Binaron.Serializer.Codecs.Objects;

/// <summary>
/// The rules for one object in a slot that is declared as an interface, whose members have System.Text.Json's attributes.
/// Those count for that object alone: whatever it holds has the usual codecs, also another of its own type.
/// </summary>
internal sealed class InterfaceView : Rules
{
    private readonly Rules _outer;
    private readonly Type _declared;
    private readonly Type _type;

    private InterfaceView(Rules outer, Type declared, Type type)
        : base(outer.Key) => (_outer, _declared, _type) = (outer, declared, type);

    public override JsonSerializerOptions? JsonOptions => _outer.JsonOptions;

    public override JavaScriptEncoder? NameEncoder => _outer.NameEncoder;

    public static Encoder<TWriter> EncoderOf<TWriter>(Rules rules, Type declared, Type type)
        where TWriter : struct, IWireWriter, allows ref struct =>
        Applies(rules, declared, type) ? ObjectBindings.Bind(type).CreateEncoder<TWriter>(new InterfaceView(rules, declared, type)) : rules.Encoder<TWriter>(type);

    public static Decoder<TReader> DecoderOf<TReader>(Rules rules, Type declared, Type type)
        where TReader : struct, IWireReader, allows ref struct =>
        Applies(rules, declared, type) ? ObjectBindings.Bind(type).CreateDecoder<TReader>(new InterfaceView(rules, declared, type)) : rules.Decoder<TReader>(type);

    public static Site SiteOf(Rules rules, Type declared, Type type) =>
        Applies(rules, declared, type) ? new(new InterfaceView(rules, declared, type), type, ObjectBindings.Bind(type)) : new(rules, type);

    public override Binding? BindMember(MemberContract member, Type type) => _outer.BindMember(member, type);

    protected override Binding Bind(Type type) => new RulesBinding(_outer, type);

    protected override ObjectContract CreateContract(Type type) => type == _type ? _outer.CreateView(type, _declared) : _outer.ContractOf(type);

    private static bool Applies(Rules rules, Type declared, Type type) =>
        declared.IsInterface && rules.HasViews && Annotations.ShapesImplementations(declared) && rules.BindingOf(type) is ObjectBinding;
}
