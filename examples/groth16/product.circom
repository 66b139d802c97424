pragma circom 2.0.0;

// "I know two numbers that have this product and this sum."
template Product() {
    signal input a, b;
    signal output product <== a * b;
    signal output sum <== a + b;
}

component main = Product();
