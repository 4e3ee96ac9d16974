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

        /// <summary>What Unity saves and loads of a struct: its public fields, if it is [Serializable].</summary>
        public static object Copy(object saved)
        {
            Type type = saved.GetType();
            if (type.IsPrimitive || type.IsEnum) return saved;
            object copy = Activator.CreateInstance(type) ?? new object();
            if (type.IsDefined(typeof(SerializableAttribute), false))
                foreach (FieldInfo field in type.GetFields(BindingFlags.Public | BindingFlags.Instance))
                    field.SetValue(copy, Copy(field.GetValue(saved) ?? 0));
            return copy;
        }
    }
}
