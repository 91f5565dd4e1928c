// Runs a program on real MARS 4.5 under the rules of docs/replay.md, for `marsc diff --mars` and
// `marsc bench --mars`. marsc carries this source, and runs it on the user's JDK as
//
//   java -cp Mars4_5.jar MarsReplay.java FOLDER transcribe|time
//
// FOLDER/job holds NAME=VALUE settings, each ended by a NUL. The results are files in FOLDER:
//
//   output        what the program printed
//   frames        a line for each: STEPS CRC
//   ending        STEPS PC, then the first words of a trace's last line
//   memory        the address and value of each word that is not zero, little-endian
//   registers     general, floating-point, hi, lo and the condition flags, likewise
//   written       for each file written, its path and the name of its copy, each ended by a NUL
//   nanoseconds   the time from the first instruction to the last
//   rejected      or instead, MARS's assembly errors
//   unsupported   or instead, what the program used that cannot be replayed

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.zip.CRC32;
import mars.*;
import mars.mips.hardware.*;
import mars.mips.instructions.BasicInstruction;
import mars.simulator.ProgramArgumentList;
import mars.util.SystemIO;

public class MarsReplay {
    record Key(long dueMs, int code) {}

    // Offsets from the base of the devices.
    static final int KEY_CONTROL = 0, KEY_DATA = 4, OUT_CONTROL = 8, OUT_DATA = 12;
    static final int READY = 1, INTERRUPT_ENABLE = 2;
    static final int V0 = 2, A0 = 4, A1 = 5, HI = 33, LO = 34;

    final Path folder;
    final boolean transcribes;
    final Map<String, List<String>> job = new HashMap<>();
    final Map<Integer, String> services = new HashMap<>();
    final Deque<Key> keys = new ArrayDeque<>();
    final Set<Integer> seededStreams = new HashSet<>();
    final StringBuilder frameLines = new StringBuilder();
    final Map<Path, Path> copies = new HashMap<>();
    final Set<Path> written = new HashSet<>();
    int devices;
    boolean hasHandler, hasCharacterDisplay, keyboardActs;
    long steps, frames, sleptMs;

    public static void main(String[] args) throws Exception {
        // marsc may be stopped by its time limit.
        ProcessHandle.current().parent().ifPresent(p -> p.onExit().thenRun(() -> System.exit(1)));
        new MarsReplay(Path.of(args[0]), args[1].equals("transcribe")).run();
        System.exit(0);
    }

    MarsReplay(Path folder, boolean transcribes) throws IOException {
        this.folder = folder;
        this.transcribes = transcribes;
        byte[] settings = Files.readAllBytes(folder.resolve("job"));
        for (String setting : new String(settings, StandardCharsets.UTF_8).split("\0")) {
            String[] parts = setting.split("=", 2);
            job.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(parts[1]);
        }
        for (String service : all("service")) {
            String[] numberAndName = service.split(" ");
            services.put(Integer.valueOf(numberAndName[0]), numberAndName[1]);
        }
        for (String key : all("key")) {
            long[] dueAndCode = numbers(key);
            keys.add(new Key(dueAndCode[0], (int) dueAndCode[1]));
        }
    }

    List<String> all(String name) {
        return job.getOrDefault(name, List.of());
    }

    long number(String name) {
        return Long.parseLong(all(name).get(0));
    }

    static long[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToLong(Long::parseLong).toArray();
    }

    void write(String name, Object text) throws IOException {
        Files.writeString(folder.resolve(name), text.toString());
    }

    void giveUp(String name, String reason) throws IOException {
        write(name, reason);
        System.exit(1);
    }

    void run() throws Exception {
        assemble();
        var output = new BufferedOutputStream(Files.newOutputStream(folder.resolve("output")));
        System.setOut(new PrintStream(output, false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        long start = System.nanoTime();
        String ending = execute();
        write("nanoseconds", System.nanoTime() - start);
        System.out.flush();
        if (!transcribes) return;
        write("ending", steps + " " + Integer.toUnsignedString(RegisterFile.getProgramCounter()) + " " + ending);
        write("frames", frameLines);
        writeMemory();
        writeRegisters();
        StringBuilder names = new StringBuilder();
        for (Path path : written) names.append(path + "\0" + copies.get(path).getFileName() + "\0");
        write("written", names);
    }

    void assemble() throws Exception {
        Globals.initialize(false);
        // MARS would otherwise use what was last chosen in its menus.
        Settings settings = Globals.getSettings();
        settings.setBooleanSettingNonPersistent(Settings.DELAYED_BRANCHING_ENABLED, false);
        settings.setBooleanSettingNonPersistent(
                Settings.SELF_MODIFYING_CODE_ENABLED, all("self-modifying").contains("true"));
        MemoryConfigurations.setCurrentConfiguration(
                MemoryConfigurations.getConfigurationByName(all("layout").get(0)));
        ArrayList<String> sources = new ArrayList<>(all("source"));
        MIPSprogram program = Globals.program = new MIPSprogram();
        try {
            program.assemble(program.prepareFilesForAssembly(sources, sources.get(0), null), true, false);
        } catch (ProcessingException e) {
            giveUp("rejected", e.errors().generateErrorReport().strip());
        }
        program.getBackStepper().setEnabled(false);
        RegisterFile.initializeProgramCounter((int) number("entry"));
        new ProgramArgumentList(new ArrayList<>(all("argument"))).storeProgramArguments();
        devices = Memory.memoryMapBaseAddress;
        hasCharacterDisplay = !isPixels(OUT_CONTROL);
        keyboardActs = !isPixels(KEY_CONTROL);
        hasHandler = Globals.memory.getStatementNoNotify(Memory.exceptionHandlerAddress) != null;
    }

    /** Whether the Bitmap Display covers either word of the device at this offset. */
    boolean isPixels(int offset) {
        long fromBase = Integer.toUnsignedLong(devices) + offset - number("display-base");
        return fromBase > -8 && fromBase < 4 * number("display-units");
    }

    long nowMs() {
        return sleptMs + steps / 1000;
    }

    /** Runs to the end and returns the first words of the trace's last line. */
    String execute() throws Exception {
        long maxSteps = number("max-steps"), maxFrames = number("max-frames");
        while (steps < maxSteps && frames < maxFrames) {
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
            } catch (RuntimeException crash) { // as at the end of input
                return String.format("fault 8 %08x", pc);
            } catch (ProcessingException e) {
                if (e.errors() == null) return "exit " + Globals.exitCode;
                int cause = Coprocessor0.getValue(Coprocessor0.CAUSE) >> 2 & 31;
                if (!hasHandler) return String.format("fault %d %08x", cause, pc);
                RegisterFile.setProgramCounter(Memory.exceptionHandlerAddress);
            }
        }
        return "limit";
    }

    void step(ProgramStatement statement) throws Exception {
        int word = statement.getBinaryStatement(), opcode = word >>> 26;
        if (word == 0xc && replaySyscall()) return;
        if (statement.getInstruction() == null) giveUp("unsupported", "an undefined instruction");
        var meaning = ((BasicInstruction) statement.getInstruction()).getSimulationCode();
        int offset = RegisterFile.getValue(word >> 21 & 31) + (short) word - devices;
        if (opcode < 0x20 || offset < 0 || offset > (hasCharacterDisplay ? OUT_DATA : KEY_DATA + 3)) {
            meaning.simulate(statement);
        } else if ((opcode & 8) == 0) {
            if (offset < OUT_CONTROL) deliverKey();
            if (offset == OUT_CONTROL) setDevice(OUT_CONTROL, device(OUT_CONTROL) | READY);
            meaning.simulate(statement);
            if (offset == KEY_DATA && keyboardActs) setDevice(KEY_CONTROL, device(KEY_CONTROL) & INTERRUPT_ENABLE);
        } else {
            meaning.simulate(statement);
            if (offset == OUT_DATA) System.out.print((char) (device(OUT_DATA) & 0xff));
            if (hasHandler && ((device(KEY_CONTROL) | device(OUT_CONTROL)) & ~READY) != 0) {
                giveUp("unsupported", "keyboard and display interrupts");
            }
        }
    }

    int device(int offset) throws AddressErrorException {
        return Globals.memory.getRawWord(devices + offset);
    }

    void setDevice(int offset, int value) throws AddressErrorException {
        Globals.memory.setRawWord(devices + offset, value);
    }

    void deliverKey() throws AddressErrorException {
        boolean holdsKey = keyboardActs && (device(KEY_CONTROL) & READY) != 0;
        if (holdsKey || keys.isEmpty() || keys.peek().dueMs() > nowMs()) return;
        keyboardActs = true;
        setDevice(KEY_CONTROL, device(KEY_CONTROL) | READY);
        setDevice(KEY_DATA, keys.remove().code());
    }

    /** Carries out the syscalls that depend on the world outside; false leaves the call to MARS. */
    boolean replaySyscall() throws Exception {
        int a0 = RegisterFile.getValue(A0), a1 = RegisterFile.getValue(A1);
        switch (services.getOrDefault(RegisterFile.getValue(V0), "")) {
            case "open_file" -> {
                return openCopy(a0, a1);
            }
            case "time" -> {
                RegisterFile.updateRegister(A0, (int) nowMs());
                RegisterFile.updateRegister(A1, (int) (nowMs() >> 32));
            }
            case "play_note", "message_dialog", "int_message_dialog", "float_message_dialog",
                 "double_message_dialog", "string_message_dialog" -> {}
            case "sleep" -> {
                sleptMs += Math.max(a0, 0);
                frames++;
                if (transcribes) frameLines.append(steps + " " + displayCrc() + "\n");
            }
            case "play_note_and_wait" -> sleptMs += a1 < 0 ? 1000 : a1;
            case "seed_random" -> {
                seededStreams.add(a0);
                return false;
            }
            case "random_int", "random_below", "random_float", "random_double" -> {
                if (seededStreams.add(a0)) randomStreams().put(a0, new Random(number("seed") + a0));
                return false;
            }
            case "confirm_dialog", "int_dialog", "float_dialog", "double_dialog", "string_dialog" ->
                giveUp("unsupported", "input dialogs");
            default -> {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("unchecked")
    static Map<Integer, Random> randomStreams() throws ReflectiveOperationException {
        var field = mars.mips.instructions.syscalls.RandomStreams.class.getDeclaredField("randomStreams");
        field.setAccessible(true);
        return (Map<Integer, Random>) field.get(null);
    }

    /** The program works on copies of files, so that the user's stay as they are. */
    boolean openCopy(int address, int flags) throws IOException {
        StringBuilder name = new StringBuilder();
        try {
            for (int c; (c = Globals.memory.getByte(address++)) != 0; ) name.append((char) c);
        } catch (AddressErrorException e) {
            return false; // MARS raises it again
        }
        File sandbox = all("sandbox").isEmpty() ? null : new File(all("sandbox").get(0));
        File start = all("working-dir").isEmpty() ? sandbox : new File(all("working-dir").get(0));
        File named = new File(name.toString());
        Path path = (named.isAbsolute() ? named : new File(start, name.toString())).getCanonicalFile().toPath();
        boolean allowed = sandbox == null || path.startsWith(sandbox.toPath());
        Path copy = folder.resolve("missing").resolve(Integer.toString(name.toString().hashCode()));
        if (allowed && !Files.isDirectory(path) && Files.isDirectory(path.getParent())) copy = copyOf(path);
        int descriptor = SystemIO.openFile(copy.toString(), flags);
        if (descriptor >= 0 && flags != 0) written.add(path);
        RegisterFile.updateRegister(V0, descriptor);
        return true;
    }

    Path copyOf(Path path) throws IOException {
        if (!copies.containsKey(path)) {
            Path copy = folder.resolve("copy" + copies.size());
            Files.deleteIfExists(copy); // from an earlier run
            if (Files.isRegularFile(path) && Files.isReadable(path)) Files.write(copy, Files.readAllBytes(path));
            copies.put(path, copy);
        }
        return copies.get(path);
    }

    static int wordAt(int address) {
        try {
            return Globals.memory.getRawWord(address);
        } catch (AddressErrorException e) {
            return 0; // a display may reach past valid memory
        }
    }

    long displayCrc() {
        int base = (int) number("display-base"), units = (int) number("display-units");
        ByteBuffer bytes = ByteBuffer.allocate(4 * units).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < units; i++) bytes.putInt(wordAt(base + 4 * i));
        CRC32 crc = new CRC32();
        crc.update(bytes.flip());
        return crc.getValue();
    }

    void writeWords(String name, List<Integer> words) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(4 * words.size()).order(ByteOrder.LITTLE_ENDIAN);
        words.forEach(bytes::putInt);
        Files.write(folder.resolve(name), bytes.array());
    }

    void writeMemory() throws IOException {
        List<Integer> words = new ArrayList<>();
        for (String segment : all("segment")) {
            long[] firstAndLast = numbers(segment);
            for (long address = firstAndLast[0]; address <= firstAndLast[1]; address += 4) {
                int value = wordAt((int) address);
                if (value != 0) words.addAll(List.of((int) address, value));
            }
        }
        writeWords("memory", words);
    }

    void writeRegisters() throws IOException {
        List<Integer> words = new ArrayList<>();
        for (int i = 0; i < 32; i++) words.add(RegisterFile.getValue(i));
        for (int i = 0; i < 32; i++) words.add(Coprocessor1.getValue(i));
        words.addAll(List.of(RegisterFile.getValue(HI), RegisterFile.getValue(LO)));
        for (int i = 0; i < 8; i++) words.add(Coprocessor1.getConditionFlag(i));
        writeWords("registers", words);
    }
}
