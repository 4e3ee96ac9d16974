using System;
using System.Collections.Generic;
using System.Linq;

namespace Guardsmith.Tests
{
    sealed class CheckFailed : Exception
    {
        public CheckFailed(string message) : base(message) { }

        public CheckFailed At(string place) => new CheckFailed($"{place}: {Message}");
    }

    static class Check
    {
        public static void Equal(string what, object actual, object expected)
        {
            if (!Equals(actual, expected)) throw new CheckFailed($"{what} is {actual}, expected {expected}");
        }

        public static void Near(string what, double actual, double expected, double within = 1e-9)
        {
            if (!(Math.Abs(actual - expected) <= within)) Equal(what, actual, expected);
        }

        public static IEnumerable<Dictionary<string, object>> Rows(object list) =>
            ((List<object>)list).Cast<Dictionary<string, object>>();

        public static T Member<T>(Dictionary<string, object> row, string key, T absent) =>
            row.ContainsKey(key) ? (T)row[key] : absent;

        public static string Name(Enum value) => value.ToString().ToLowerInvariant();

        /// <summary>Steps, and spells the edges as "open>parry;".</summary>
        public static string Run(Guard guard, bool held, int ticks, double frameTime = 1.0 / 60)
        {
            string edges = "";
            for (int tick = 0; tick < ticks; tick++)
                foreach (GuardTransition edge in guard.Step(held, frameTime))
                    edges += $"{Name(edge.From)}>{Name(edge.To)};";
            return edges;
        }

        public static string All(params Action[] tests)
        {
            foreach (Action test in tests)
            {
                try { test(); }
                catch (CheckFailed fault) { throw fault.At(test.Method.Name); }
            }
            return tests.Length + " tests";
        }

        public static T Throws<T>(Action call) where T : Exception
        {
            try { call(); }
            catch (T fault) { return fault; }
            throw new CheckFailed("there was no " + typeof(T).Name);
        }
    }
}
