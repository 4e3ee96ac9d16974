// What vectors do not reach. The argument is the folder of preset samples that all runtimes share.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Threading;

namespace Guardsmith.Tests
{
    static class Units
    {
        static readonly GuardValues Standard = new GuardValues
        {
            ParryWindow = 0.15, GuardReduction = 0.8, GuardMeter = 60, MeterRegen = 15, BreakTime = 1.2,
            LowerTime = 0.3,
        };

        static readonly GuardValues Heavy = new GuardValues
        {
            ParryWindow = 0.1666, GuardReduction = 0.7, GuardMeter = 90, MeterRegen = 12.5, BreakTime = 1.5,
            LowerTime = 0.25, RefillWhileRecovering = true, MashReset = 0.5,
        };

        static string heavyText = "", duellistText = "", folder = "";
        static Dictionary<string, object> edits = new Dictionary<string, object>();

        public static string Run(string samples)
        {
            // A decimal comma must change neither what is read nor what is said.
            Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
            heavyText = File.ReadAllText(Path.Combine(samples, "heavy.guard.json")).Replace("\r\n", "\n");
            duellistText = File.ReadAllText(Path.Combine(samples, "duellist.guard.json"));
            folder = samples;
            edits = JsonReader.ReadObject(File.ReadAllText(Path.Combine(samples, "preset_edits.json")));
            return Check.All(
                HarmlessEditsChangeNothing, ABadPresetIsRefusedByKeyAndChangesNothing, WhatIsNoPresetIsRefused,
                AFieldThatJsonUtilityLeftAloneIsCaught, NewValuesKeepTheTimerAndClampTheMeter, SpendingIsAllOrNothing,
                ASnapshotRollsEverythingBack, NonsenseIsHarmless, TheEdgeOfTheToleranceCounts, TheArcIsStrictAndWraps,
                ATickDoesNotAllocate, APresetOffersItsArcAndStun, SpendingStartsTheRegenDelay,
                ASnapshotSurvivesASerialiser, ASnapshotThatLostItsValuesIsRefused, ASnapshotCarriesTheParryRules,
                ASnapshotOfVersion2Loads);
        }

        static string Edited(Dictionary<string, object> edit)
        {
            string old = (string)edit["replace"];
            int at = heavyText.IndexOf(old, StringComparison.Ordinal);
            return heavyText.Remove(at, old.Length).Insert(at, (string)edit["with"]);
        }

        static GuardPresetException Refusal(Action load) => Check.Throws<GuardPresetException>(load);

        static Guard After(int heldTicks)
        {
            var guard = new Guard(Standard);
            Check.Run(guard, true, heldTicks);
            return guard;
        }

        static void HarmlessEditsChangeNothing()
        {
            foreach (var edit in Check.Rows(edits["harmless"]))
            {
                GuardPreset preset = GuardPreset.FromJson(Edited(edit));
                Check.Equal($"with {edit["with"]}, the preset", $"{preset.name} {preset.tickRate}", "Heavy 50");
                Check.Equal($"with {edit["with"]}, the values", preset.ToValues(), Heavy);
            }
        }

        static void ABadPresetIsRefusedByKeyAndChangesNothing()
        {
            Guard guard = After(3);
            GuardSnapshot before = guard.Save();
            string error;
            foreach (var edit in Check.Rows(edits["refused"]))
            {
                Check.Equal($"with {edit["with"]}, reloading", guard.TryReload(Edited(edit), out error), false);
                Check.Equal(error, error.Contains((string)edit["key"]) && error.Contains((string)edit["says"]), true);
                Check.Equal("the key", Refusal(() => GuardPreset.FromJson(Edited(edit))).Key, edit["key"]);
                Check.Equal("the guard", guard.Save(), before);
            }
            Check.Equal("a good reload", guard.TryReload(heavyText, out error), true);
            Check.Equal("the values", guard.Values, Heavy);
        }

        static void WhatIsNoPresetIsRefused()
        {
            var texts = new List<string> { "[]", "7", heavyText + "x", "{\"a\":" + new string('[', 100000) };
            texts.Add(heavyText.Replace("12.5", "1e999"));
            for (int length = 0; length < heavyText.TrimEnd().Length; length++) texts.Add(heavyText.Remove(length));
            foreach (string text in texts) Refusal(() => GuardPreset.FromJson(text));
            Refusal(() => GuardPreset.FromJson(null));
        }

        static void AFieldThatJsonUtilityLeftAloneIsCaught()
        {
            Check.Equal("[Serializable]", typeof(GuardPreset).IsDefined(typeof(SerializableAttribute), false), true);
            Check.Equal("the values", FieldFiller.Fill(JsonReader.ReadObject(heavyText)).ToValues(), Heavy);
            foreach (string key in "parryWindow guardReduction guardMeter meterRegen breakTime lowerTime".Split())
            {
                Dictionary<string, object> file = JsonReader.ReadObject(heavyText);
                file.Remove(key);
                Check.Equal("the key", Refusal(() => FieldFiller.Fill(file).ToValues()).Key, key);
            }
            Check.Equal("the key", Refusal(() => new GuardPreset { version = 4 }.ToValues()).Key, "version");
        }

        static void NewValuesKeepTheTimerAndClampTheMeter()
        {
            Guard guard = After(4);
            GuardValues values = Standard;
            values.ParryWindow = 0.1;
            values.GuardMeter = 25;
            guard.SetValues(values);
            Check.Equal("two ticks later", Check.Run(guard, true, 2), "");
            Check.Equal("the third", Check.Run(guard, true, 1), "parry>guard;");
            guard.SetValues(Standard);
            Check.Near("the meter", guard.Meter, 25);
        }

        static void SpendingIsAllOrNothing()
        {
            Guard guard = After(10);
            foreach (double amount in new[] { 60.000011, -1, double.NaN, double.PositiveInfinity })
                Check.Equal("spending " + amount, guard.Spend(amount), false);
            Check.Equal("spending 25", guard.Spend(25), true);
            Check.Near("the meter", guard.Meter, 35);
            Check.Equal("spending within the tolerance", guard.Spend(35.000009), true);
            Check.Equal("the meter", guard.Meter, 0.0);
            Check.Equal("the state", guard.State, GuardState.Guard);
        }

        static void ASnapshotRollsEverythingBack()
        {
            Guard guard = After(10);
            guard.Hit(61, true);
            GuardSnapshot saved = guard.Save();
            Check.Run(guard, false, 200);
            guard.SetValues(Heavy);
            guard.Restore(saved);
            Check.Equal("72 ticks", Check.Run(guard, true, 72), "guard>broken;");
            Check.Equal("a second more", Check.Run(guard, true, 61), "broken>open;");
            Check.Near("the meter", guard.Meter, 15);
        }

        static void NonsenseIsHarmless()
        {
            foreach (double nonsense in new[] { -1, double.NaN, double.PositiveInfinity })
            {
                var guard = new Guard(Standard) { Meter = 10 };
                Check.Equal("the edges", Check.Run(guard, true, 2, nonsense), "open>parry;");
                Check.Near("the meter", guard.Meter, 10);
                Check.Equal("the outcome", guard.Hit(nonsense, false).Outcome, HitOutcome.Ignored);
                guard.Meter = nonsense;
                Check.Near("a meter set to " + nonsense, guard.Meter, nonsense > 0 ? 60 : 0);
            }
        }

        static void TheEdgeOfTheToleranceCounts()
        {
            for (int ticks = 1; ticks <= 60; ticks++)
            {
                GuardValues values = Standard;
                values.ParryWindow = ticks / 60.0 + 0.00001;
                var guard = new Guard(values);
                Check.Equal(ticks + " ticks", Check.Run(guard, true, ticks), "open>parry;");
                Check.Equal("the next tick", Check.Run(guard, true, 1), "parry>guard;");
            }
        }

        static void TheArcIsStrictAndWraps()
        {
            foreach (double angle in new[] { 0, 89.9, -89.9, 271, 360, -725 })
                Check.Equal("inside at " + angle, Guard.InsideArc(angle, 180), true);
            foreach (double angle in new[] { 90, -90, 180, 270, 450, double.NaN, double.PositiveInfinity })
                Check.Equal("inside at " + angle, Guard.InsideArc(angle, 180), false);
            Check.Equal("inside a full circle", Guard.InsideArc(180, 360), true);
        }

        static void ATickDoesNotAllocate()
        {
            var guard = new Guard(Standard);
            int edges = 0, collections = GC.CollectionCount(0);
            for (int tick = 0; tick < 2000000; tick++)
            {
                guard.Hit(1, true);
                foreach (GuardTransition edge in guard.Step(tick % 100 < 50, 0.02)) edges += (int)edge.To;
                guard.Restore(guard.Save());
            }
            Check.Equal("collections", GC.CollectionCount(0), collections);
            Check.Equal("the guard moved", edges > 0, true);
        }

        static void APresetOffersItsArcAndStun()
        {
            GuardPreset filled = FieldFiller.Fill(JsonReader.ReadObject(duellistText));
            foreach (GuardPreset preset in new[] { GuardPreset.FromJson(duellistText), filled })
            {
                Check.Equal("the arc and stun", $"{preset.FrontArcOr(1)} {preset.ParryStunOr(1)}", "120 0,75");
                GuardValues v = preset.ToValues();
                string extras = $"{v.ParryCost} {v.RaiseCost} {v.RaisedRegen} {v.RegenDelay} {v.BreakReduction}";
                Check.Equal("the extra rules", extras, "-7 3 -6 0,5 0,25");
            }
            GuardPreset heavy = GuardPreset.FromJson(heavyText);
            Check.Equal("without them", $"{heavy.FrontArcOr(170)} {heavy.ParryStunOr(2)}", "170 2");
        }

        static void SpendingStartsTheRegenDelay()
        {
            GuardValues values = Standard;
            values.RegenDelay = 0.5;
            var guard = new Guard(values);
            guard.Spend(0);
            guard.Spend(61);
            Check.Equal("the wait after no charge", guard.RegenWait, 0.0);
            guard.Spend(10);
            Check.Run(guard, false, 32);
            Check.Near("the meter", guard.Meter, 50.25);
            guard.Spend(10);
            guard.SetValues(Standard);
            Check.Run(guard, false, 1);
            Check.Near("the meter once the rule is off", guard.Meter, 40.5);
        }

        static void ASnapshotSurvivesASerialiser()
        {
            var guard = new Guard(GuardPreset.FromJson(duellistText).ToValues());
            Check.Run(guard, true, 3);
            GuardSnapshot rising = guard.Save();
            guard.Take(1, true, 99, parryable: false);
            foreach (GuardSnapshot saved in new[] { rising, guard.Save() })
                Check.Equal("the snapshot", Serialised(saved), saved);
        }

        static GuardSnapshot Serialised(GuardSnapshot saved)
        {
            Check.Equal("the fields that Unity keeps", FieldFiller.Copy(saved), saved);
#if NET5_0_OR_GREATER
            string json = System.Text.Json.JsonSerializer.Serialize(saved);
            return System.Text.Json.JsonSerializer.Deserialize<GuardSnapshot>(json);
#else
            var binary = new System.Runtime.Serialization.Formatters.Binary.BinaryFormatter();
            var bytes = new MemoryStream();
            binary.Serialize(bytes, saved);
            return (GuardSnapshot)binary.Deserialize(new MemoryStream(bytes.ToArray()));
#endif
        }

        static void ASnapshotCarriesTheParryRules()
        {
            string text = File.ReadAllText(Path.Combine(folder, "shinobi.guard.json"));
            var guard = new Guard(GuardPreset.FromJson(text).ToValues());
            var seen = new HashSet<string>();
            for (int tick = 0; tick < 1000; tick++)
            {
                Check.Equal("the snapshot of tick " + tick, Serialised(guard.Save()), guard.Save());
                if (tick % 23 == 0) guard.Hit(5, true);
                guard.Step(tick % 19 < 12, 1.0 / 60);
                if (guard.IsRising) seen.Add("rising");
                if (guard.Window < 0.2) seen.Add("mashed");
                if (guard.StunLeft > 0) seen.Add("stunned");
                if (guard.ParriedSinceRise) seen.Add("parried");
            }
            Check.Equal("the rules that were met", seen.Count, 4);
        }

        // That version's own code saved this guard.
        static void ASnapshotOfVersion2Loads()
        {
            GuardValues values = GuardPreset.FromJson(duellistText).ToValues();
            values.MashReset = 0;
            var guard = new Guard(values);
            Check.Run(guard, true, 3);
            guard.Take(99, true, 99, parryable: false);
#if NET5_0_OR_GREATER
            string json = File.ReadAllText(Path.Combine(folder, "saves", "2.csharp.json"));
            Check.Equal("the save", System.Text.Json.JsonSerializer.Deserialize<GuardSnapshot>(json), guard.Save());
#else
            var binary = new System.Runtime.Serialization.Formatters.Binary.BinaryFormatter();
            var bytes = new MemoryStream(File.ReadAllBytes(Path.Combine(folder, "saves", "2.csharp.bin")));
            Check.Equal("the save", binary.Deserialize(bytes), guard.Save());
#endif
        }

        static void ASnapshotThatLostItsValuesIsRefused()
        {
            Guard guard = After(10);
            GuardSnapshot saved = guard.Save();
            saved.Values = new GuardValues();
            Check.Throws<ArgumentException>(() => guard.Restore(saved));
            Check.Near("what passes a block", guard.Hit(20, true).Through, 4);
        }
    }
}
