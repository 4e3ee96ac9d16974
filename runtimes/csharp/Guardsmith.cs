// Guardsmith's guard for C#: the state machine that the editor runs, and the preset that it exports.
// It needs C# 6 and nothing but the base library. Licence: MIT or Apache-2.0, at your choice.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Guardsmith
{
    public enum GuardState { Open, Parry, Guard, Lowering, Broken }

    public enum HitOutcome { Ignored, Unguarded, Parried, Blocked, Broke }

    /// <summary>What became of a hit, and the damage to take off health.</summary>
    public struct GuardHit
    {
        public readonly HitOutcome Outcome;
        public readonly double Through;

        internal GuardHit(HitOutcome outcome, double through) { Outcome = outcome; Through = through; }
    }

    /// <summary>One edge of the state machine.</summary>
    public struct GuardTransition
    {
        public readonly GuardState From, To;

        internal GuardTransition(GuardState from, GuardState to) { From = from; To = to; }
    }

    /// <summary>The edges taken on one tick, at most two, in order. A foreach over them does not allocate.</summary>
    public struct GuardTransitions
    {
        internal GuardTransition? ByInput, ByTimer;

        public GuardTransition Current { get; private set; }

        public GuardTransitions GetEnumerator() => this;

        public bool MoveNext()
        {
            GuardTransition? next = ByInput ?? ByTimer;
            if (ByInput.HasValue) ByInput = null;
            else ByTimer = null;
            Current = next.GetValueOrDefault();
            return next.HasValue;
        }
    }

    /// <summary>The six values and the rule switch. Times are in seconds.</summary>
    public struct GuardValues
    {
        public double ParryWindow, GuardReduction, GuardMeter, MeterRegen, BreakTime, LowerTime;
        public bool RefillWhileRecovering;
    }

    /// <summary>All that a guard holds, for saved games and rollback.</summary>
    public struct GuardSnapshot
    {
        public GuardValues Values;
        public double Meter, Elapsed;
        public GuardState State;
        public bool ReleaseOwed, BrokeThisTick;
    }

    /// <summary>One defender's guard. On each fixed tick, call Hit for each hit and then Step once.</summary>
    public sealed class Guard
    {
        /// <summary>How far a time in seconds, or a meter level, may fall short and still count.</summary>
        public const double Tolerance = 0.00001;

        // Absorbs the rounding of a sum of frame times.
        const double Rounding = 1e-9;

        GuardSnapshot now;

        /// <summary>A guard that is down, with a full meter.</summary>
        public Guard(GuardValues values) { now.Values = values; now.Meter = values.GuardMeter; }

        /// <summary>The state that the next hit will meet.</summary>
        public GuardState State => now.State;

        /// <summary>Whether a front hit would meet the guard.</summary>
        public bool IsRaised => now.State == GuardState.Parry || now.State == GuardState.Guard;

        /// <summary>Whether the button must be let go before the guard can rise again.</summary>
        public bool ReleaseOwed => now.ReleaseOwed;

        public GuardValues Values => now.Values;

        /// <summary>What the meter holds. A new level is kept between empty and full.</summary>
        public double Meter
        {
            get { return now.Meter; }
            set { now.Meter = value > 0 ? Math.Min(value, now.Values.GuardMeter) : 0; }
        }

        /// <summary>Whether a hit from angle degrees off straight ahead is strictly inside an arc that wide.</summary>
        public static bool InsideArc(double angle, double arc)
        {
            double turned = Math.Abs(angle) % 360;
            return arc >= 360 || Math.Min(turned, 360 - turned) < arc / 2;
        }

        public GuardSnapshot Save() => now;

        public void Restore(GuardSnapshot saved) { now = saved; }

        /// <summary>Takes new values in mid-fight. The state and its timer are kept; the meter is clamped.</summary>
        public void SetValues(GuardValues values) { now.Values = values; Meter = now.Meter; }

        /// <summary>Takes the values of a preset's text. If it is bad, keeps the last good ones and says why.</summary>
        public bool TryReload(string json, out string error)
        {
            error = null;
            try { SetValues(GuardPreset.FromJson(json).ToValues()); }
            catch (GuardPresetException refusal) { error = refusal.Message; }
            return error == null;
        }

        /// <summary>Pays for another action from the meter. If it cannot, nothing changes and this is false.</summary>
        public bool Spend(double amount)
        {
            bool pays = amount >= 0 && now.Meter + Tolerance >= amount;
            if (pays) now.Meter = Math.Max(now.Meter - amount, 0);
            return pays;
        }

        /// <summary>Lands one hit. It is guardable when it comes from the front and is not unblockable.</summary>
        public GuardHit Hit(double damage, bool guardable)
        {
            if (!IsPositiveAndFinite(damage)) return new GuardHit(HitOutcome.Ignored, 0);
            if (!guardable || !IsRaised) return new GuardHit(HitOutcome.Unguarded, damage);
            if (now.State == GuardState.Parry) return new GuardHit(HitOutcome.Parried, 0);
            if (Spend(damage)) return new GuardHit(HitOutcome.Blocked, damage * (1 - now.Values.GuardReduction));
            now.Meter = 0;
            now.ReleaseOwed = true;
            now.BrokeThisTick = true;
            Enter(GuardState.Broken);
            return new GuardHit(HitOutcome.Broke, damage);
        }

        /// <summary>Ends a tick of frameTime seconds. Returns its edges, a break by one of its hits included.</summary>
        public GuardTransitions Step(bool held, double frameTime)
        {
            var edges = new GuardTransitions();
            now.ReleaseOwed &= held;
            if (now.BrokeThisTick)
            {
                now.BrokeThisTick = false;
                edges.ByInput = new GuardTransition(GuardState.Guard, GuardState.Broken);
            }
            else
            {
                PassTime(IsPositiveAndFinite(frameTime) ? frameTime : 0);
                if (now.State == GuardState.Open && held && !now.ReleaseOwed) edges.ByInput = Enter(GuardState.Parry);
                else if (IsRaised && !held) edges.ByInput = Enter(GuardState.Lowering);
            }
            if (RanOut(GuardState.Parry, now.Values.ParryWindow)) edges.ByTimer = Enter(GuardState.Guard);
            else if (RanOut(GuardState.Lowering, now.Values.LowerTime)) edges.ByTimer = Enter(GuardState.Open);
            else if (RanOut(GuardState.Broken, now.Values.BreakTime)) edges.ByTimer = Enter(GuardState.Open);
            return edges;
        }

        static bool IsPositiveAndFinite(double number) => number > 0 && !double.IsInfinity(number);

        bool RanOut(GuardState timed, double length) =>
            now.State == timed && length - (Tolerance + Rounding) - now.Elapsed <= 0;

        void PassTime(double seconds)
        {
            if (now.State == GuardState.Open || (!IsRaised && now.Values.RefillWhileRecovering))
                Meter = now.Meter + now.Values.MeterRegen * seconds;
            now.Elapsed += seconds;
        }

        GuardTransition Enter(GuardState to)
        {
            var edge = new GuardTransition(now.State, to);
            now.State = to;
            now.Elapsed = 0;
            return edge;
        }
    }

    /// <summary>Why a preset was refused. The message names the key, the cause and the valid range.</summary>
    public sealed class GuardPresetException : Exception
    {
        internal GuardPresetException(string key, string message) : base(message) { Key = key; }

        /// <summary>The key at fault. For broken syntax it is the last key before the fault, or null.</summary>
        public string Key { get; }
    }

    /// <summary>A .guard.json file. Fill it with FromJson, or with Unity's JsonUtility.</summary>
    [Serializable]
    public sealed class GuardPreset
    {
        const int NewestVersion = 1, LargestTickRate = 1000;

        public int version = 1;
        public string name = "Untitled";
        public int tickRate = 60;
        // A deserialiser leaves a field alone when its key is missing, so NaN here means "missing".
        public double parryWindow = double.NaN, guardReduction = double.NaN, guardMeter = double.NaN;
        public double meterRegen = double.NaN, breakTime = double.NaN, lowerTime = double.NaN;
        public bool refillWhileRecovering;

        /// <summary>Reads and validates a preset, or throws a GuardPresetException. Skips unknown keys.</summary>
        public static GuardPreset FromJson(string json)
        {
            Dictionary<string, object> file = JsonReader.ReadObject(json);
            var preset = new GuardPreset();
            // First, because a newer format may have changed any other key.
            preset.version = CheckVersion(Read<double>(file, "version", preset.version));
            preset.name = Read(file, "name", preset.name);
            preset.tickRate = CheckTickRate(Read<double>(file, "tickRate", preset.tickRate));
            preset.parryWindow = Read(file, "parryWindow", double.NaN);
            preset.guardReduction = Read(file, "guardReduction", double.NaN);
            preset.guardMeter = Read(file, "guardMeter", double.NaN);
            preset.meterRegen = Read(file, "meterRegen", double.NaN);
            preset.breakTime = Read(file, "breakTime", double.NaN);
            preset.lowerTime = Read(file, "lowerTime", double.NaN);
            preset.refillWhileRecovering = Read(file, "refillWhileRecovering", false);
            preset.ToValues();
            return preset;
        }

        /// <summary>Validates the fields and gives what a Guard takes, or throws a GuardPresetException.</summary>
        public GuardValues ToValues()
        {
            CheckVersion(version);
            CheckTickRate(tickRate);
            return new GuardValues
            {
                ParryWindow = Check("parryWindow", parryWindow, 60),
                GuardReduction = Check("guardReduction", guardReduction, 1),
                GuardMeter = Check("guardMeter", guardMeter, 1e6, zeroIsValid: false),
                MeterRegen = Check("meterRegen", meterRegen, 1e6),
                BreakTime = Check("breakTime", breakTime, 60),
                LowerTime = Check("lowerTime", lowerTime, 60),
                RefillWhileRecovering = refillWhileRecovering,
            };
        }

        static T Read<T>(Dictionary<string, object> file, string key, T absent)
        {
            object value;
            if (!file.TryGetValue(key, out value)) return absent;
            if (value is T) return (T)value;
            string kind = absent is double ? "a number" : absent is bool ? "true or false" : "text";
            throw Refuse(key, $"must be {kind}");
        }

        static int CheckVersion(double value)
        {
            if (value < 1 || value % 1 != 0)
                throw Refuse("version", $"is {value}, but must be a whole number from 1 up");
            if (value <= NewestVersion) return (int)value;
            throw Refuse("version", $"is {value}, but this runtime reads up to {NewestVersion}: update the runtime");
        }

        static int CheckTickRate(double value)
        {
            if (value >= 1 && value <= LargestTickRate && value % 1 == 0) return (int)value;
            throw Refuse("tickRate", $"is {value}, but must be a whole number from 1 to {LargestTickRate}");
        }

        static double Check(string key, double value, double largest, bool zeroIsValid = true)
        {
            if (double.IsNaN(value))
                throw Refuse(key, $"is missing: a preset, as Guardsmith exports it, has all six values");
            if ((zeroIsValid ? value >= 0 : value > 0) && value <= largest) return value;
            string from = zeroIsValid ? "from 0 to" : "above 0 and at most";
            throw Refuse(key, $"is {value}, but must be {from} {largest}");
        }

        static GuardPresetException Refuse(string key, IFormattable cause) =>
            new GuardPresetException(key, key + " " + cause.ToString(null, CultureInfo.InvariantCulture));
    }

    // JsonUtility exists only in Unity, and System.Text.Json everywhere else.
    sealed class JsonReader
    {
        const int DeepestNesting = 64;

        static readonly Regex Number = new Regex(@"\G-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?");
        static readonly Regex Text = new Regex(@"\G""((?>[^""\\\x00-\x1F]+|\\[""\\/bfnrt]|\\u[0-9a-fA-F]{4})*)""");

        string json, lastKey;
        int position;

        internal static Dictionary<string, object> ReadObject(string json)
        {
            var reader = new JsonReader { json = (json ?? "").TrimStart('\uFEFF') };
            reader.Expect("{");
            Dictionary<string, object> members = reader.ReadMembers(1);
            reader.lastKey = null;
            reader.SkipSpace();
            if (reader.position < reader.json.Length) throw reader.Malformed("the end of the file");
            return members;
        }

        object ReadValue(int depth)
        {
            if (depth > DeepestNesting) throw Malformed("nesting at most " + DeepestNesting + " deep");
            if (Take("{")) return ReadMembers(depth + 1);
            if (Take("[")) return ReadItems(depth + 1);
            if (Take("true")) return true;
            if (Take("false")) return false;
            if (Take("null")) return null;
            if (position < json.Length && json[position] == '"') return ReadText();
            string digits = Take(Number, "a value").Value;
            double number;
            if (double.TryParse(digits, NumberStyles.Float, CultureInfo.InvariantCulture, out number)) return number;
            throw Malformed("a smaller number");
        }

        Dictionary<string, object> ReadMembers(int depth)
        {
            var members = new Dictionary<string, object>();
            if (Take("}")) return members;
            do
            {
                string key = ReadText();
                if (depth == 1) lastKey = key;
                Expect(":");
                members[key] = ReadValue(depth);
            } while (Take(","));
            Expect("}");
            return members;
        }

        List<object> ReadItems(int depth)
        {
            var items = new List<object>();
            if (Take("]")) return items;
            do items.Add(ReadValue(depth)); while (Take(","));
            Expect("]");
            return items;
        }

        // Each escape that JSON allows means the same in a regular expression.
        string ReadText() => Regex.Unescape(Take(Text, "text in quotes").Groups[1].Value);

        Match Take(Regex pattern, string expected)
        {
            SkipSpace();
            Match match = pattern.Match(json, position);
            if (!match.Success) throw Malformed(expected);
            position += match.Length;
            return match;
        }

        bool Take(string token)
        {
            SkipSpace();
            bool found = string.CompareOrdinal(json, position, token, 0, token.Length) == 0;
            if (found) position += token.Length;
            return found;
        }

        void Expect(string token) { if (!Take(token)) throw Malformed(token); }

        void SkipSpace() { while (position < json.Length && " \t\r\n".IndexOf(json[position]) >= 0) position++; }

        GuardPresetException Malformed(string expected)
        {
            int line = json.Substring(0, position).Split('\n').Length;
            string place = lastKey == null ? "" : " near " + lastKey;
            return new GuardPresetException(lastKey, $"malformed JSON{place}: expected {expected} on line {line}");
        }
    }
}
