// The game that saved_test.go describes. Agents are saved field by field, by name.
using System;
using System.IO;

class Game
{
    static void Main()
    {
        Keeper.Result[] results = { Keeper.Result.Running, Keeper.Result.Success, Keeper.Result.Running, Keeper.Result.Failure, Keeper.Result.Running, Keeper.Result.Success, Keeper.Result.Running };
        int start = 0;
        foreach (string line in File.ReadAllLines("agents.txt"))
        {
            object boxed = new Keeper.Agent();
            foreach (string pair in line.Split(' '))
            {
                var field = typeof(Keeper.Agent).GetField(pair.Split('=')[0]);
                string value = pair.Split('=')[1];
                field.SetValue(boxed, field.FieldType.IsEnum ? Enum.Parse(field.FieldType, value) : Convert.ChangeType(value, field.FieldType));
            }
            var agent = (Keeper.Agent)boxed;
            for (int i = start; i < start + 30; i++)
            {
                var inputs = new Keeper.Inputs { X = i / 2 * 7 % 11, PreviousAction = Keeper.PreviousAction(ref agent, results[i % 7]) };
                Keeper.Step step = Keeper.Tick(ref agent, inputs, results[i % 7], 0.25);
                Console.WriteLine("tick " + i + " " + Keeper.ActionName(step.Action) + (step.Started ? " true" : " false"));
            }
            start += 3;
        }
    }
}
