// The two ECP5 cells that Yosys's library declares but does not model, with their pins as buses.
// They cover the modes that the netlist uses, and stop the simulation in any other.

module MULT18X18D #(
    parameter string REG_INPUTA_CLK = "NONE", REG_INPUTB_CLK = "NONE", REG_OUTPUT_CLK = "NONE"
) (
    input [17:0] A, B, C,
    input SIGNEDA, SIGNEDB, SOURCEA, SOURCEB, CLK, CE, RST,
    output [35:0] P
);
    wire [35:0] a = {{18{SIGNEDA && A[17]}}, A}, b = {{18{SIGNEDB && B[17]}}, B};
    reg [35:0] held_a, held_b, held_product;
    wire [35:0] product =
        (REG_INPUTA_CLK == "CLK0" ? held_a : a) * (REG_INPUTB_CLK == "CLK0" ? held_b : b);
    assign P = REG_OUTPUT_CLK == "CLK0" ? held_product : product;

    always @(posedge CLK) begin
        if (SOURCEA || SOURCEB || RST) $fatal(1, "not modelled");
        if (CE) {held_a, held_b, held_product} <= {a, b, product};
    end
endmodule

module DP16KD #(
    parameter DATA_WIDTH_A = 18, DATA_WIDTH_B = 18,
    parameter string REGMODE_A = "NOREG", REGMODE_B = "NOREG",
    parameter string WRITEMODE_A = "NORMAL", WRITEMODE_B = "NORMAL",
    parameter string CLKAMUX = "CLKA", CLKBMUX = "CLKB", CSDECODE_A = "0b000", CSDECODE_B = "0b000",
    parameter string GSR = "", RESETMODE = "", ASYNC_RESET_RELEASE = "", // nothing resets
    parameter [20479:0] INITVAL = 0 // 18 bits in every 20
) (
    input [17:0] DIA, DIB,
    input [13:0] ADA, ADB,
    input [2:0] CSA, CSB,
    input CLKA, CEA, OCEA, WEA, RSTA, CLKB, CEB, OCEB, WEB, RSTB,
    output [17:0] DOA, DOB
);
    // Addresses sit on the top pins. From 18 bits up, the lowest pins enable 9-bit bytes.
    localparam WIDTH = DATA_WIDTH_A, SPARE = $clog2(WIDTH + 1) - 1;
    reg [WIDTH-1:0] words[16384 >> SPARE];

    initial begin
        automatic logic [20479:0] contents = INITVAL;
        if (DATA_WIDTH_B != WIDTH || CLKAMUX != "CLKA" || CLKBMUX != "CLKB" ||
            CSDECODE_A != "0b000" || CSDECODE_B != "0b000" || (WIDTH < 9 && INITVAL != 0))
            $fatal(1, "not modelled");
        for (int n = 0; n < WIDTH * $size(words); n++)
            words[n / WIDTH][n % WIDTH] = contents[n / 18 * 20 + n % 18];
    end

    // Port A reads or writes, and port B reads. At 36 bits each borrows the other's data pins.
    wire [13:0] row_a = ADA >> SPARE, row_b = ADB >> SPARE;
    wire [35:0] data = {DIB, DIA};
    wire [35:0] mask = WIDTH < 18 ? '1 : {{9{ADA[3]}}, {9{ADA[2]}}, {9{ADA[1]}}, {9{ADA[0]}}};
    reg [35:0] read_a, read_b, held_a, held_b;

    always @(posedge CLKA) begin
        if (CSA || RSTA || (CEA && WEA && WRITEMODE_A == "WRITETHROUGH")) $fatal(1, "not modelled");
        if (CEA && WEA) words[row_a] <= words[row_a] & ~mask | data & mask;
        if (CEA && (!WEA || WRITEMODE_A == "READBEFOREWRITE")) read_a <= words[row_a];
        if (OCEA) held_a <= read_a;
    end

    // What one port reads while the other writes it is undefined, so here it is wrong.
    wire collides = CEA && WEA && mask[WIDTH-1:0] && row_a == row_b;
    always @(posedge CLKB) begin
        if (CSB || RSTB || WEB || (WIDTH == 36 && REGMODE_B == "OUTREG" && OCEA != OCEB))
            $fatal(1, "not modelled");
        if (CEB) read_b <= collides ? ~words[row_b] ^ 36'h5_a5a5_a5a5 : words[row_b];
        if (OCEB) held_b <= read_b;
    end

    wire [35:0] port_a = WIDTH == 36 ? read_b : read_a, delayed_a = WIDTH == 36 ? held_b : held_a;
    assign DOA = REGMODE_A == "OUTREG" ? delayed_a : port_a;
    assign DOB = (REGMODE_B == "OUTREG" ? held_b : read_b) >> (WIDTH == 36 ? 18 : 0);
endmodule
