// The game that saved_test.go describes. Agents are saved as their bytes, in hex.
#include <stdio.h>

#include "keeper.h"

int main() {
    using Keeper::Result;
    const Result results[] = {Result::Running, Result::Success, Result::Running, Result::Failure, Result::Running, Result::Success, Result::Running};
    FILE* file = fopen("agents.txt", "r");
    char line[1024];
    for (int start = 0; fscanf(file, "%1023s", line) == 1; start += 3) {
        Keeper::Agent agent;
        unsigned char bytes[sizeof agent];
        if (strlen(line) != 2 * sizeof bytes) return 1;
        for (size_t i = 0; i < sizeof bytes; i++) sscanf(line + 2 * i, "%2hhx", &bytes[i]);
        memcpy(&agent, bytes, sizeof agent);
        for (int i = start; i < start + 30; i++) {
            Keeper::Inputs inputs;
            inputs.X = i / 2 * 7 % 11;
            inputs.PreviousAction = Keeper::PreviousAction(agent, results[i % 7]);
            const Keeper::Step step = Keeper::Tick(agent, inputs, results[i % 7], 0.25);
            printf("tick %d %s %s\n", i, Keeper::ActionName(step.Action), step.Started ? "true" : "false");
        }
    }
}
