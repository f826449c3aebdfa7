using System.Reflection;
using System.Runtime.CompilerServices;

namespace Hawser.Tests;

/// <summary>Runs each public method of the classes whose names end in Tests. Usage: Tests BUILD</summary>
internal static class Program
{
    public static string Build { get; private set; } = "";

    private static int Main(string[] args)
    {
        Build = args[0];
        var tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToList();
        int passed = tests.Count(Passes);
        Console.WriteLine($"csharp: {passed} of {tests.Count} tests passed");
        return passed > 0 && passed == tests.Count ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.Error.WriteLine($"{test.Name}: {failure.InnerException}");
            return false;
        }
    }

    public static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"Not true: {claim}");
        }
    }

    public static void CheckNear(double value, double expected, double margin) =>
        Check(Math.Abs(value - expected) <= margin, $"{value} is within {margin} of {expected}");

    public static void CheckThrows<T>(string words, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T failure)
        {
            Check(failure.Message.Contains(words), $"\"{failure.Message}\" holds \"{words}\"");
            return;
        }
        Check(false, $"it throws {typeof(T).Name}");
    }

    /// <summary>The first frames may fill pools and buffers.</summary>
    public static void CheckNoGarbage(Action frame)
    {
        long bytes = 0;
        for (int i = -10; i < 60; i++)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            frame();
            bytes += i < 0 ? 0 : GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Check(bytes == 0, $"60 frames allocate nothing, and not {bytes} bytes");
    }
}
