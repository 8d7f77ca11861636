// The game that tuning_test.go describes.
using System;

class Game
{
    static void Main()
    {
        System.Globalization.CultureInfo.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
        if (!typeof(Raider.Tuning).IsDefined(typeof(SerializableAttribute), false) || new Raider.Tuning().Low != 0.3) throw new Exception("Tuning");
        foreach (string text in System.IO.File.ReadAllText("tunings.txt").Split('|'))
        {
            Raider.Tuning tuning;
            try { tuning = Raider.ParseTuning(text); }
            catch (FormatException e) { Console.WriteLine("> " + e.Message); continue; }
            Raider.Agent agent = Raider.NewAgent(3);
            string line = ">";
            for (int i = 0; i < 40; i++)
            {
                var inputs = new Raider.Inputs { Hp = i * 7 % 100, MaxHp = 100f };
                Raider.Step step = Raider.Tick(ref agent, inputs, Raider.Result.Success, 0.25, tuning);
                for (int j = 0; j < agent.InstantCount; j++) line += " " + Raider.InstantName(Raider.InstantAt(ref agent, j));
                line += " " + Raider.ActionName(step.Action) + ";";
            }
            Console.WriteLine(line);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 100000; i++) Raider.Tick(ref agent, new Raider.Inputs { Hp = 1, MaxHp = 1 }, Raider.Result.Success, 1, tuning);
            if (GC.GetAllocatedBytesForCurrentThread() - before > 50000) throw new Exception("a tick allocates");
        }
    }
}
