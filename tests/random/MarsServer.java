// Runs one program after another on real MARS, since a JVM for each would take hours.
//
// For each line of standard input it does the job in the folder that its argument names, as
// MarsReplay would, and answers with a line. It adds delayed branching.

import java.io.*;
import java.lang.reflect.Method;
import java.nio.file.*;
import java.util.*;
import mars.*;
import mars.mips.hardware.*;
import mars.simulator.DelayedBranch;

public class MarsServer extends MarsReplay {
    static class GaveUp extends IOException {
        GaveUp(String reason) {
            super(reason);
        }
    }

    public static void main(String[] args) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = System.out;
        Globals.initialize(false);
        while (requests.readLine() != null) {
            try {
                new MarsServer(Path.of(args[0])).run();
                answers.println("done");
            } catch (GaveUp e) {
                answers.println(e.getMessage().replace('\n', ' '));
            } finally {
                System.out.close();
            }
        }
    }

    MarsServer(Path folder) throws IOException {
        super(folder, true);
    }

    @Override
    void giveUp(String name, String reason) throws IOException {
        throw new GaveUp(name + ": " + reason);
    }

    @Override
    void assemble() throws Exception {
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setIn(new ByteArrayInputStream(Files.readAllBytes(folder.resolve("input"))));
        var reader = mars.util.SystemIO.class.getDeclaredField("inputReader");
        reader.setAccessible(true);
        reader.set(null, null);
        randomStreams().clear();
        delayedBranch("clear");
        Globals.exitCode = 0;

        Globals.getSettings().setBooleanSettingNonPersistent(
                Settings.DELAYED_BRANCHING_ENABLED, all("delayed-branching").contains("true"));
        MemoryConfigurations.setCurrentConfiguration(
                MemoryConfigurations.getConfigurationByName(all("layout").get(0)));
        RegisterFile.resetRegisters();
        Coprocessor0.resetRegisters();
        Coprocessor1.resetRegisters();
        ArrayList<String> sources = new ArrayList<>(all("source"));
        MIPSprogram program = Globals.program = new MIPSprogram();
        try {
            program.assemble(program.prepareFilesForAssembly(sources, sources.get(0), null), true, false);
        } catch (ProcessingException e) {
            giveUp("rejected", e.errors().generateErrorReport().strip());
        }
        program.getBackStepper().setEnabled(false);
        RegisterFile.initializeProgramCounter(false);
        devices = Memory.memoryMapBaseAddress;
        hasHandler = Globals.memory.getStatementNoNotify(Memory.exceptionHandlerAddress) != null;
    }

    /** MarsReplay is let run one step at a time, and what Simulator does between steps is done here. */
    @Override
    String execute() throws Exception {
        while (steps < super.number("max-steps")) {
            String ending = super.execute();
            if (!ending.equals("limit")) return ending;
            if ((Boolean) delayedBranch("isTriggered")) {
                RegisterFile.setProgramCounter((Integer) delayedBranch("getBranchTargetAddress"));
                delayedBranch("clear");
            } else {
                delayedBranch("trigger");
            }
        }
        return "limit";
    }

    @Override
    long number(String name) {
        return name.equals("max-steps") ? steps + 1 : super.number(name);
    }

    static final Map<String, Method> METHODS = new HashMap<>();

    static Object delayedBranch(String name) throws ReflectiveOperationException {
        if (!METHODS.containsKey(name)) {
            METHODS.put(name, DelayedBranch.class.getDeclaredMethod(name));
            METHODS.get(name).setAccessible(true);
        }
        return METHODS.get(name).invoke(null);
    }
}
