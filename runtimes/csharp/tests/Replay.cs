// Replays a file from `guardsmith vectors`. To test a guard of your own, put it in place of Guard.

using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Guardsmith.Tests
{
    static class Replay
    {
        const double Within = 0.001;
        const int NewestVersion = 3;

        public static string Run(string path)
        {
            Dictionary<string, object> file = JsonReader.ReadObject(File.ReadAllText(path));
            double version = (double)file["version"];
            if (version < 1 || version > NewestVersion)
                throw new CheckFailed($"version is {version}, but this replayer reads up to {NewestVersion}");
            int cases = 0, ticks = 0;
            foreach (var vector in Check.Rows(file["cases"]))
            {
                GuardPreset preset = FieldFiller.Fill((Dictionary<string, object>)vector["preset"]);
                // Unity's frame time is a 32-bit float, and must give the same ticks.
                ReplayCase(vector, preset.ToValues(), (float)(1.0 / preset.tickRate));
                ticks += ReplayCase(vector, preset.ToValues(), 1.0 / preset.tickRate);
                cases++;
            }
            if (ticks == 0) throw new CheckFailed("the file has no ticks");
            return $"{cases} cases, {ticks} ticks";
        }

        static int ReplayCase(Dictionary<string, object> vector, GuardValues values, double frameTime)
        {
            var guard = new Guard(values) { Meter = (double)vector["startMeter"] };
            int number = 0;
            foreach (var tick in Check.Rows(vector["ticks"]))
            {
                try { ReplayTick(guard, tick, (double)vector["frontArc"], frameTime); }
                catch (CheckFailed fault) { throw fault.At($"{vector["name"]}, tick {number}"); }
                number++;
            }
            return number;
        }

        static void ReplayTick(Guard guard, Dictionary<string, object> tick, double frontArc, double frameTime)
        {
            double through = 0;
            foreach (var hit in Check.Rows(tick["hits"]))
            {
                bool guardable = !(bool)hit["unblockable"] && Guard.InsideArc((double)hit["angle"], frontArc);
                Check.Equal("guardable", guardable, hit["guardable"]);
                double damage = (double?)hit["damage"] ?? double.NaN;
                double guardDamage = Check.Member(hit, "guardDamage", damage);
                GuardHit landed = guard.Take(damage, guardable, guardDamage, Check.Member(hit, "parryable", true),
                    Check.Member(hit, "parryOnly", false), Check.Member<double?>(hit, "chip", null),
                    Check.Member<double?>(hit, "blockStun", null));
                Check.Equal("outcome", Check.Name(landed.Outcome), hit["outcome"]);
                through += landed.Through;
            }
            string edges = Check.Run(guard, (bool)tick["held"], 1, frameTime);
            Check.Near("through", through, (double)tick["through"], Within);
            Check.Equal("state", Check.Name(guard.State), tick["state"]);
            Check.Near("meter", guard.Meter, (double)tick["meter"], Within);
            var expected = Check.Rows(Check.Member(tick, "transitions", new List<object>()));
            Check.Equal("transitions", edges, string.Concat(expected.Select(edge => $"{edge["from"]}>{edge["to"]};")));
        }
    }
}
