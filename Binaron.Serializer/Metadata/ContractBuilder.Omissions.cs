using System.Text.Json;
using System.Text.Json.Serialization;
using Binaron.Serializer.Metadata.State;

namespace Binaron.Serializer.Metadata;

// When a member is left out of a message, and what it holds when it was.
internal sealed partial class ContractBuilder
{
    private Omission OmissionOf(MemberModel model, Annotations annotations)
    {
        if (!model.CanGet || !(model.IsPublic || annotations.IsIncluded || annotations.IsFSharp))
        {
            return Omission.Always;
        }

        return (annotations.Condition ?? (_options is null ? null : ConditionOf(model, _options))) switch
        {
            JsonIgnoreCondition.Never => Omission.Never,
            JsonIgnoreCondition.WhenWritingNull => Omission.WhenNull,
            JsonIgnoreCondition.WhenWritingDefault => Omission.WhenDefault,
            JsonIgnoreCondition.WhenWriting => Omission.Always,
            _ => Omission.ByOptions,
        };
    }

    private static JsonIgnoreCondition? ConditionOf(MemberModel model, JsonSerializerOptions options)
    {
        if (!model.CanSet && (model.Field is null ? options.IgnoreReadOnlyProperties : options.IgnoreReadOnlyFields) && !BackingFields.IsCollection(model.Type))
        {
            return JsonIgnoreCondition.WhenWriting;
        }

#pragma warning disable SYSLIB0020 // Obsolete, but it still says what the caller wants.
        return options.IgnoreNullValues ? JsonIgnoreCondition.WhenWritingNull
#pragma warning restore SYSLIB0020
            : options.DefaultIgnoreCondition == JsonIgnoreCondition.Never ? null
            : options.DefaultIgnoreCondition;
    }

    /// <summary>The reading side of Json.NET's <c>NullValueHandling</c>, and the zeros of <c>EmitDefaultValue</c>.</summary>
    private void ApplyBlanks(MemberContract member, Annotations annotations)
    {
        bool ignoresNull = annotations.IgnoresNull ?? _adapter?.Describe(_entity, member.Model.Info).IgnoresNull ?? false;
        if (!(ignoresNull || annotations.EmitsNoDefault) || member.IsRequired || member.Omission == Omission.Never)
        {
            return;
        }

        ParameterContract? parameter = _contract.Parameters.Find(parameter => parameter.Member == member);
        bool isConverted = member.Converter is not null || member.Form?.Converter is { IsStringEnumConverter: false };
        member.SkipsNull = ignoresNull && parameter is null && !isConverted && !member.RefusesNullOnRead;
        member.StartsBlank = member.SkipsNull && StartsAsDefault(member);

        // DataContractSerializer runs no initializers. We do, so a zero is left out only where it comes back.
        if (annotations is { EmitsNoDefault: true, HasDefaultValue: false } && member is { Omission: Omission.WhenNull, Model.Type.IsValueType: true }
            && (parameter is null ? StartsAsDefault(member) : IsZero(parameter.DefaultValue)))
        {
            member.Omission = Omission.WhenDefault;
        }
    }

    private static bool IsZero(object? value) => value is null || (value is IConvertible number and not (string or char or DateTime) && number.ToDouble(null) == 0);

    /// <summary>Whether it is a plain field or auto-property that nothing sets before a message does.</summary>
    private bool StartsAsDefault(MemberContract member)
    {
        MemberModel model = member.Model;
        if (member is not { Restoration: Restoration.Set, OnRead: null } || _contract.OnDeserializing is not null || StateRules.HasOwnSetter(model)
            || (model.Field ?? BackingFields.Automatic(model)) is not { } field || !TypeFlow.CanSee(field.DeclaringType!))
        {
            return false;
        }

        if (_contract.Constructor is null)
        {
            return _contract.Type.IsValueType;
        }

        var type = TypeFlow.Of(_contract.Type);
        return type.Summarize(_contract.Constructor)?.WritesTo(type.RootOf(field)).TrueForAll(static write => write.Value.All(static origin => origin.IsNull)) == true;
    }

    /// <summary>Json.NET's <c>DefaultValueHandling</c>. A default that a message holds is set like any other value.</summary>
    private void ApplyDefault(MemberContract member, Annotations annotations, ParameterContract? parameter)
    {
        MemberModel model = member.Model;
        MemberConvention convention = _adapter?.Describe(_entity, model.Info) ?? default;
        bool omits = annotations.DefaultHandling?.HasFlag(DefaultHandling.Ignore) ?? convention.OmitsDefault;
        bool populates = annotations.DefaultHandling?.HasFlag(DefaultHandling.Populate) ?? convention.PopulatesDefault;
        object? value = null;
        if (!(omits || populates) || (annotations.HasDefaultValue && !MemberConditions.TryFit(annotations.DefaultValue, model.Type, out value)))
        {
            return;
        }

        // Json.NET finds no integer equal to a fraction, so such a member is always written.
        bool isComparable = value is null || (value is float or double or decimal) == (annotations.DefaultValue is float or double or decimal);
        if (omits && isComparable && !member.IsRequired && member.Omission != Omission.Always)
        {
            if (value is null)
            {
                member.Omission = Omission.WhenDefault;
            }
            else
            {
                member.WriteOnlyIf(MemberConditions.DiffersFrom(model, value));
            }
        }

        if (!populates)
        {
            return;
        }

        // A null that was left out would come back as the default.
        if (value is not null && member.Omission == Omission.ByOptions)
        {
            member.Omission = Omission.Never;
        }

        if (parameter is not null)
        {
            parameter.DefaultValue = parameter.Type.IsInstanceOfType(value) ? value : null;
        }
        else if (member.Restoration == Restoration.Set && (model.Setter is not { IsPublic: false } || annotations.IsIncluded))
        {
            _contract.OnDeserializing += owner => model.SetValue(owner, value);
        }
    }
}
