// Goes after a vertex shader, whose own main has been renamed.

void main() {
    mc_main();
}
