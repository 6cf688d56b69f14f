void call(int); int ask(int); [[noreturn]] void stop();
struct Guard { ~Guard(); };
int f(int n) {
try { call(7); try { n += ask(n); call(0); } catch (int e) { call(e); try { call(1); call(2); } catch (int e) { call(e); for (int i = 0; i < n; i++) { try { call(1); if (ask(7)) return n; } catch (...) { n += ask(n); } n += ask(2); } } } } catch (...) { if (ask(6)) { switch (ask(3)) { case 0: n += ask(n); case 1: if (ask(1)) stop(); break; case 2: call(2); case 3: n++; } } else { try { while (ask(7)) { if (ask(8)) { try { call(8); try { call(8); call(5); } catch (int e) { call(e); call(9); } } catch (...) { call(2); } } else { if (ask(7)) throw 5; } if (ask(2)) break; n += ask(n); } call(0); } catch (int) { { Guard guard; call(0); if (ask(1)) throw 3; } } catch (char) { call(9); } } } n += ask(n);
return n;
}
