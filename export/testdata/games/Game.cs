// The game that game_test.go describes.
using System;
using System.Globalization;
using Studio.AI;

class Game
{
    static void Main()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        Guard.Number[] distances = { 0.3f, 0.7f, 0.5, Guard.Number.Missing, 2, 0.30000000000000004, 1.25e-7 };
        string[] enemies = { "orc", "cave, troll", "=boss", null, "(other)" };
        Guard.Result[] results = { Guard.Result.Running, Guard.Result.Success, Guard.Result.Running, Guard.Result.Failure, Guard.Result.Success };
        Guard.Agent agent = Guard.NewAgent(42);
        var inputs = new Guard.Inputs();
        Console.Write(Guard.LogHeader);
        for (int i = 0; i < 300; i++)
        {
            if (i == 100)
            {
                Guard.Agent saved = agent;
                Guard.Tick(ref agent, inputs, Guard.Result.Failure, 9);
                agent = saved;
            }
            if (i == 200) { agent = Guard.NewAgentIn(Guard.State.Alert, 5); agent.Brain++; }
            if (i == 250) { agent = Guard.NewAgentIn(Guard.State.Alert, -7); agent.Version++; }
            Guard.Result result = results[i % 5];
            inputs.Distance = distances[i / 4 % 7];
            inputs.Armed = i % 3 != 0;
            inputs.Friendly = i % 7 < 2 ? i % 7 == 0 : (bool?)null;
            inputs.Enemy = Guard.ParseEnemyValue(enemies[i / 6 % 5]);
            inputs.PreviousAction = Guard.PreviousAction(ref agent, result);
            Guard.Step step = Guard.Tick(ref agent, inputs, result, 0.25f);
            Console.Write(Guard.LogRow(1, 7, inputs, result, 0.25f, step.Action, step.Started, agent.State));
        }
        if (Guard.Decide(new Guard.Inputs { Distance = float.NaN }) != Guard.Action.Patrol) throw new Exception("Decide");
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 100000; i++)
        {
            inputs.Distance = distances[i % 7];
            Guard.Tick(ref agent, inputs, results[i % 5], 0.25f);
            Guard.Decide(inputs);
        }
        if (GC.GetAllocatedBytesForCurrentThread() - before > 50000) throw new Exception("a tick allocates");
    }
}
