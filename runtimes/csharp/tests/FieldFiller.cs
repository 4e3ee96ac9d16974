using System;
using System.Collections.Generic;
using System.Reflection;

namespace Guardsmith.Tests
{
    /// <summary>Fills a preset as JsonUtility does: public fields by name, and absent ones left alone.</summary>
    static class FieldFiller
    {
        public static GuardPreset Fill(Dictionary<string, object> file)
        {
            var preset = new GuardPreset();
            foreach (FieldInfo field in typeof(GuardPreset).GetFields(BindingFlags.Public | BindingFlags.Instance))
                if (file.ContainsKey(field.Name))
                    field.SetValue(preset, Convert.ChangeType(file[field.Name], field.FieldType));
            return preset;
        }
    }
}
