// Runs a program on real MARS 4.5 under the rules of docs/replay.md and writes its trace, for the
// script `record`. It needs nothing of marsc, so a recording owes nothing to the code under test.
//
//   java -cp Mars4_5.jar MarsReplay.java [options] FILE.asm... [-- ARGUMENT...]
//
// The options are those of a marsc binary: --display, --seed, --keys, --max-frames, --max-steps,
// --trace, --screenshot, and for assembly --project and --start-at-main. Needs JDK 16 or later.
// It takes files, not folders, and has no delayed branching or compact memory.

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;
import mars.*;
import mars.mips.hardware.*;
import mars.mips.instructions.BasicInstruction;
import mars.simulator.ProgramArgumentList;
import mars.util.FilenameFinder;

public class MarsReplay {
    record Key(long dueMs, int code) {}

    static final int KEY_CONTROL = 0xffff0000, KEY_DATA = 0xffff0004;
    static final int OUT_CONTROL = 0xffff0008, OUT_DATA = 0xffff000c;
    static final Set<String> SWITCHES = Set.of("--project", "--start-at-main");
    static final Map<String, Integer> KEY_NAMES =
            Map.of("space", 32, "enter", 10, "tab", 9, "esc", 27, "backspace", 8);

    final Map<String, String> options = new HashMap<>();
    final Deque<Key> keys = new ArrayDeque<>();
    final Set<Integer> seededStreams = new HashSet<>();
    int columns = 32, rows = 32, base = 0x10008000;
    long steps, frames, sleptMs;
    boolean keyCame;
    PrintWriter trace;

    public static void main(String[] args) throws Exception {
        System.setProperty("java.awt.headless", "true");
        new MarsReplay().run(args);
    }

    void run(String[] args) throws Exception {
        List<String> files = new ArrayList<>();
        int end = Arrays.asList(args).indexOf("--");
        if (end < 0) end = args.length;
        for (int i = 0; i < end; i++) {
            if (SWITCHES.contains(args[i])) options.put(args[i], "");
            else if (args[i].startsWith("--")) options.put(args[i], args[++i]);
            else files.add(new File(args[i]).getAbsolutePath());
        }
        if (options.containsKey("--display")) parseDisplay(options.get("--display"));
        if (options.containsKey("--keys")) parseKeys(Path.of(options.get("--keys")));
        trace = options.containsKey("--trace") ? new PrintWriter(options.get("--trace")) : new PrintWriter(System.err);
        try {
            assemble(files);
        } catch (ProcessingException e) {
            System.err.println(e.errors().generateErrorAndWarningReport());
            System.exit(2);
        }
        if (end + 1 < args.length) new ProgramArgumentList(args, end + 1).storeProgramArguments();
        record(execute());
        trace.close();
        System.out.flush();
        if (options.containsKey("--screenshot")) screenshot(new File(options.get("--screenshot")));
        System.exit(0);
    }

    void parseDisplay(String spec) {
        String[] geometryAndBase = spec.split("@");
        int[] n = Arrays.stream(geometryAndBase[0].split("[x:]")).mapToInt(Integer::parseInt).toArray();
        columns = n[2] / n[0];
        rows = n[3] / n[1];
        base = Long.decode(geometryAndBase[1]).intValue();
    }

    void parseKeys(Path file) throws Exception {
        for (String line : Files.readAllLines(file)) {
            if (line.isBlank() || line.startsWith("#")) continue;
            String[] words = line.trim().split("\\s+");
            String key = words[1];
            int code = key.length() == 1 ? key.charAt(0) : key.startsWith("0x") ? Integer.decode(key) : KEY_NAMES.get(key);
            keys.add(new Key(Long.parseLong(words[0]), code));
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    void assemble(List<String> named) throws Exception {
        File entry = new File(named.get(0));
        Globals.initialize(false);
        ArrayList files = new ArrayList(named);
        if (options.containsKey("--project")) {
            files = FilenameFinder.getFilenameList(entry.getParent(), Globals.fileExtensions);
            files.sort(Comparator.comparing((String name) -> name.toLowerCase().endsWith(".s")).thenComparing(name -> name));
        }
        MIPSprogram program = Globals.program = new MIPSprogram();
        program.assemble(program.prepareFilesForAssembly(files, entry.getPath(), null), true, false);
        program.getBackStepper().setEnabled(false);
        RegisterFile.initializeProgramCounter(options.containsKey("--start-at-main"));
    }

    long number(String option, long fallback) {
        return options.containsKey(option) ? Long.parseLong(options.get(option)) : fallback;
    }

    long nowMs() {
        return sleptMs + steps / 1000;
    }

    /** Runs to the end and returns the first words of the trace's last line. */
    String execute() throws Exception {
        long maxSteps = number("--max-steps", Long.MAX_VALUE), maxFrames = number("--max-frames", Long.MAX_VALUE);
        while (true) {
            if (steps >= maxSteps || frames >= maxFrames) return "limit";
            int pc = RegisterFile.getProgramCounter();
            ProgramStatement statement;
            try {
                statement = Globals.memory.getStatementNoNotify(pc);
            } catch (AddressErrorException e) {
                return String.format("fault %d %08x", e.getType(), pc);
            }
            if (statement == null) return "exit 0";
            steps++;
            RegisterFile.incrementPC();
            try {
                step(statement);
            } catch (NullPointerException endOfInput) {
                return String.format("fault 8 %08x", pc);
            } catch (ProcessingException e) {
                if (e.errors() == null) return "exit " + Globals.exitCode;
                if (Globals.memory.getStatementNoNotify(Memory.exceptionHandlerAddress) == null)
                    return String.format("fault %d %08x", Coprocessor0.getValue(Coprocessor0.CAUSE) >> 2 & 31, pc);
                RegisterFile.setProgramCounter(Memory.exceptionHandlerAddress);
            }
        }
    }

    void step(ProgramStatement statement) throws Exception {
        int word = statement.getBinaryStatement(), opcode = word >>> 26;
        if (word == 0xc && replaySyscall()) return;
        int address = RegisterFile.getValue(word >> 21 & 31) + (short) word;
        boolean load = opcode >= 0x20 && (opcode & 8) == 0, store = opcode >= 0x20 && !load;
        if (load && (address & ~7) == KEY_CONTROL) deliverKey();
        if (load && address == OUT_CONTROL && !shows(OUT_CONTROL)) Globals.memory.setRawWord(OUT_CONTROL, Globals.memory.getRawWord(OUT_CONTROL) | 1);
        ((BasicInstruction) statement.getInstruction()).getSimulationCode().simulate(statement);
        if (load && address == KEY_DATA && keyboardActs()) Globals.memory.setRawWord(KEY_CONTROL, Globals.memory.getRawWord(KEY_CONTROL) & 2);
        if (store && address == OUT_DATA && !shows(OUT_CONTROL)) System.out.print((char) (Globals.memory.getRawWord(OUT_DATA) & 0xff));
    }

    /** Whether the Bitmap Display covers either word of the device at this address. */
    boolean shows(int device) {
        return Integer.compareUnsigned(device + 4 - base, 4 * columns * rows + 4) < 0;
    }

    boolean keyboardActs() {
        return keyCame || !shows(KEY_CONTROL);
    }

    void deliverKey() throws Exception {
        int control = Globals.memory.getRawWord(KEY_CONTROL);
        if ((keyboardActs() && (control & 1) != 0) || keys.isEmpty() || keys.peek().dueMs() > nowMs()) return;
        keyCame = true;
        Globals.memory.setRawWord(KEY_CONTROL, control | 1);
        Globals.memory.setRawWord(KEY_DATA, keys.remove().code());
    }

    /** Carries out the syscalls that depend on time, sound or a window; false leaves the call to MARS. */
    boolean replaySyscall() throws Exception {
        int a0 = RegisterFile.getValue(4), a1 = RegisterFile.getValue(5);
        switch (RegisterFile.getValue(2)) {
            case 30 -> {
                RegisterFile.updateRegister(4, (int) nowMs());
                RegisterFile.updateRegister(5, (int) (nowMs() >> 32));
            }
            case 31, 55, 56, 57, 58, 59 -> {}
            case 32 -> {
                sleptMs += Math.max(a0, 0);
                record("frame " + ++frames);
            }
            case 33 -> sleptMs += a1 < 0 ? 1000 : a1;
            case 40 -> {
                seededStreams.add(a0);
                return false;
            }
            case 41, 42, 43, 44 -> {
                if (seededStreams.add(a0)) randomStreams().put(a0, new Random(number("--seed", 0) + a0));
                return false;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("unchecked")
    static Map<Integer, Random> randomStreams() throws Exception {
        var field = mars.mips.instructions.syscalls.RandomStreams.class.getDeclaredField("randomStreams");
        field.setAccessible(true);
        return (Map<Integer, Random>) field.get(null);
    }

    int[] pixels() throws Exception {
        int[] pixels = new int[columns * rows];
        for (int i = 0; i < pixels.length; i++) pixels[i] = Globals.memory.getRawWord(base + 4 * i);
        return pixels;
    }

    void record(String event) throws Exception {
        ByteBuffer bytes = ByteBuffer.allocate(4 * columns * rows).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(pixels());
        CRC32 crc = new CRC32();
        crc.update(bytes);
        trace.printf("%s %d %08x%n", event, steps, crc.getValue());
    }

    void screenshot(File file) throws Exception {
        BufferedImage image = new BufferedImage(columns, rows, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, columns, rows, pixels(), 0, columns);
        ImageIO.write(image, "png", file);
    }
}
