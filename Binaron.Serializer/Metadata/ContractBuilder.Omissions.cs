using System.Text.Json;
using System.Text.Json.Serialization;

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

        if (omits && !member.IsRequired && member.Omission != Omission.Always)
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
