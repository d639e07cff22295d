package org.rdmascope.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** {@code Mutations TARGET ROUNDS}: the same random damage to a target's seeds at every run, with no fuzzer. */
public final class Mutations {
    private static final int[] EDGES = {0, 1, 0x7f, 0x80, 0xff};

    private Mutations() {}

    public static void main(String[] arguments) throws IOException {
        FuzzTarget target = FuzzTarget.named(arguments[0]);
        List<byte[]> seeds = target.seeds();
        Random random = new Random(1);
        int rounds = Integer.parseInt(arguments[1]);
        for (int round = 0; round < rounds; round++) {
            byte[] seed = seeds.get(round % seeds.size());
            byte[] input = round < seeds.size() ? seed : damaged(seed, random);
            try {
                target.run(input);
            } catch (IOException | RuntimeException | Error e) {
                Path kept = Files.write(Files.createTempFile("rdmascope-" + arguments[0], ".input"), input);
                throw new AssertionError("round " + round + " failed; its input is in " + kept, e);
            }
        }
        System.out.println(rounds + " inputs");
    }

    private static byte[] damaged(byte[] seed, Random random) {
        byte[] input = Arrays.copyOf(seed, random.nextInt(4) == 0 ? 1 + random.nextInt(seed.length) : seed.length);
        for (int edits = random.nextInt(3 + input.length / 150); edits > 0; edits--) {
            int at = random.nextInt(input.length);
            int count = Math.min(1 + random.nextInt(4), input.length - at);
            switch (random.nextInt(3)) {
                case 0 -> input[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> Arrays.fill(input, at, at + count, (byte) EDGES[random.nextInt(EDGES.length)]);
                default -> System.arraycopy(input, random.nextInt(input.length - count + 1), input, at, count);
            }
        }
        return input;
    }
}
