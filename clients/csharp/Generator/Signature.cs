using static Hawser.Generator.Names;

namespace Hawser.Generator;

/// <summary>A method's parameters, and how they reach its C function.</summary>
internal sealed class Signature(Function function, Headers headers)
{
    private string? lastStructure;
    private bool takesName;

    public List<string> Parameters { get; } = [];
    public List<string> Preparations { get; } = [];
    public List<string> Pins { get; } = [];
    public List<string> Statements { get; } = [];
    public List<string> Arguments { get; } = [];
    public bool HasSpan { get; private set; }

    /// <summary>Null where the conventions do not say how much memory a pointer stands for.</summary>
    public static Signature? Of(Function function, bool isMember, Headers headers)
    {
        Signature signature = new(function, headers);
        Queue<Variable> left = new(function.Parameters.Skip(isMember ? 1 : 0));
        if (isMember)
        {
            signature.Arguments.Add("this");
        }
        while (left.TryDequeue(out Variable? next))
        {
            if (!signature.Take(next, left))
            {
                return null;
            }
        }
        if (signature.takesName)
        {
            signature.Parameters.Add("string? name = null");
        }
        return signature;
    }

    private bool Take(Variable one, Queue<Variable> left)
    {
        string name = Parameter(one.Name), type = Type(one.Type);
        left.TryPeek(out Variable? next);
        if (one.Name == "size" && function.Name.EndsWith("_sized", StringComparison.Ordinal))
        {
            Arguments.Add($"(nuint)sizeof({lastStructure})");
        }
        else if (one.Stars == 0 || (one.Stars == 1 && HasClass(one.Type)))
        {
            Parameters.Add($"{type} {name}");
            Arguments.Add(WithName(one));
        }
        else if (one.Stars > 1 || one.Type == "void" || headers.Handles.Contains(one.Type))
        {
            return false;
        }
        else if (one is { Type: "char", IsConst: true })
        {
            Parameters.Add($"string {name}");
            Preparations.Add($"if ({name} == null) throw new ArgumentNullException(nameof({name}));");
            Arguments.Add(PinText(name));
        }
        else if (next is { Name: "capacity" } || (one.IsConst && next is { Stars: 0, Name: "count" })
            || (one.Type == "uint8_t" && next is { Name: "size" }))
        {
            string perItem = one.Name == "corners" ? " / 3" : "";
            Parameters.Add($"{(one.IsConst ? "ReadOnlySpan" : "Span")}<{type}> {name}");
            Arguments.Add(Pin(type, name, name));
            Arguments.Add($"({Type(left.Dequeue().Type)})({name}.Length{perItem})");
            HasSpan = true;
        }
        else if (one.Type is "uint8_t" or "char" || left.Any(other => other.Name == "capacity" && !one.IsConst)
            || (one.Name.EndsWith('s') && !one.Type.EndsWith('s')))
        {
            return false;
        }
        else
        {
            TakeOne(one, name, type);
        }
        lastStructure = one.Stars > 0 && headers.Structures.ContainsKey(one.Type) ? type : lastStructure;
        return true;
    }

    private void TakeOne(Variable one, string name, string type)
    {
        bool visits = function.Name.EndsWith("_next", StringComparison.Ordinal);
        Parameters.Add($"{(one.IsConst ? "in" : visits ? "ref" : "out")} {type} {name}");
        if (!one.IsConst && !visits)
        {
            bool hasDefault = headers.Functions.Exists(other => other.Name == one.Type + "_init");
            Preparations.Add($"{name} = {(hasDefault ? type + ".Default()" : "default")};");
        }
        string source = one.IsConst ? WithName(one) : name;
        Arguments.Add(source == name ? Pin(type, name, "&" + name) : "&" + source);
    }

    /// <summary>A struct that points to a name gets that from a parameter of its own.</summary>
    private string WithName(Variable one)
    {
        if (takesName || !headers.Structures.TryGetValue(one.Type, out Structure? structure)
            || !structure.Members.Exists(member => member is { Name: "name", Stars: 1 }))
        {
            return Parameter(one.Name);
        }
        takesName = true;
        Preparations.Add($"{Type(one.Type)} named = {Parameter(one.Name)};");
        Statements.Add($"if (name != null) named.Name = {PinText("name")};");
        return "named";
    }

    private string PinText(string name)
    {
        Preparations.Add($"using Utf8 {name}Bytes = new({name});");
        return Pin("byte", name, name + "Bytes");
    }

    private string Pin(string type, string name, string source)
    {
        Pins.Add($"fixed ({type}* {name}Pointer = {source})");
        return name + "Pointer";
    }
}
