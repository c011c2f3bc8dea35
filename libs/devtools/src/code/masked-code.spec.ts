import { Redactor } from '@sitebridge/policy';
import { redactMarkup } from './markup';
import { MaskedCode, redactCode } from './masked-code';

const redactor = new Redactor(['known-value-77']);
const W = '[withheld]';

describe('code', () => {
  test.each([
    [`a={csrfToken: '§'}`, 'abc'],
    [`{"api_key":"§","n":1}`, 'plain words'],
    [`{"password":"§","n":"x"}`, String.raw`a\"b\\`],
    [String.raw`JSON.parse("{\"token\":\"§\",\"n\":\"x\"}")`, String.raw`a\\\"b`],
    [String.raw`JSON.parse('{\u0022token\u0022:\u0022§\u0022}')`, 'abc'],
    [`localStorage.setItem('token', '§')`, 'abc'],
    [`xhr.setRequestHeader("X-CSRF-Token","§")`, 'abc'],
    [`window["authToken"] = \`§\``, 'abc'],
    [`const apiKey: string =\n  '§';`, 'abc'],
    [`env.API_KEY || "§"`, 'abc'],
    [`[{name:"password",value:"§"}]`, 'abc'],
    [`h='<input name="_csrf" value="§">'`, 'abc'],
    [`a={session:{id:"§",kind:"web"}}`, 'a1b2c3d4'],
    [`a={pin:§}`, '4821'],
    [`fetch("/a?page=2&access_token=§")`, 'a1b2c3d4'],
    [`set("sid=§; path=/")`, 'a1b2c3d4'],
    [`go("/reset/§")`, 'A1b2c3d4e5f6g7'],
    [`f("§")`, 'ghp_a1B2c3D4e5F6g7H8i9J0'],
    [`f("§")`, 'q7Lm2Xc9Vb4Nk8Jh3Gf6Ds1Aa5Pp0OoZz'],
    [`f("§")`, '4111 1111 1111 1111'],
    [`f("§")`, String.raw`-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----`],
    [`setToken("§")`, 'Zk39dkq81Lm'],
    [`token = decodeURIComponent("§")`, 'Zk39dkq81Lm'],
    [`a={Authorization:"Bearer "+"§"}`, 'Zk39dkq81Lm'],
    [`{"tokens":{"a":{"b":1},"access":"§"},"build":"Zk39dkq"}`, 'Zk39dkq81Lm'],
    [`f("wss://a.test/s?token=§")`, 'abcdefghijkl'],
    [`a={password:"§"}`, ');x9!k'],
    [`a={token:"§"}`, '+Zk39/dkq8=='],
    [`// token: "§\nrun("a")`, 'abc'],
    [`// was §`, 'known-value-77'],
    [`f()\n//# sourceMappingURL=data:§`, 'application/json,%7B%22token%22'],
  ])('withholds the secret in %s', (code, secret) => {
    expect(redactCode(code.replace('§', secret), redactor)).toBe(code.replace('§', W));
  });

  test.each([
    'token = getToken(); password = form.password.value',
    'h("input",{type:"password",name:"password",id:"pw"})',
    'fetch(u,{credentials:"include",headers:{Authorization:"Bearer "+t}})',
    'const headers = { authorization: `Bearer ${token}` }',
    'if(e.key==="Enter"||e.code==="KeyA")a={key:"render",token:""}',
    'fields=["password","email"];fetch("/api/items?page="+n+"&token="+t)',
    'f("/api?token="+encodeURIComponent(t)).then(r=>r.json());g("a")',
    'throw Error("Invalid token: "+e.type)',
    'alert("Enter your password:");run();g("a")',
    'password=document.getElementById("field12");getCookie("csrftoken")',
    'createWebGL2RenderingContextForOffscreenCanvas(a);a&&token==b1c2d3',
  ])('leaves %s readable', (code) => {
    expect(redactCode(code, redactor)).toBe(code);
  });

  test('no window shows part of a secret, also across the blocks that are examined', () => {
    const code = `${'f();'.repeat(12_497)}a={token:"QQQQQQQQQQ"};g("known-value-77")`;
    const masked = new MaskedCode(code, redactor);
    for (let edge = 49_980; edge < code.length; edge++)
      expect(masked.slice(edge - 9, edge) + masked.slice(edge, edge + 9)).not.toMatch(/Q|kn|77/);
    const { text, offsets } = masked.shown(49_990, code.length);
    expect(offsets[text.indexOf('g(')]).toBe(code.indexOf('g('));
  });

  test('a search finds nothing that touches a secret', () => {
    const masked = new MaskedCode('a={token:"abc"};b="abc"', redactor);
    const find = (query: string) => [...masked.find(query)].filter((offset) => offset !== undefined);
    expect([find('abc'), find('token:"a'), find('c"}'), find('token:"')]).toEqual([[19], [], [], [3]]);
  });
});

describe('markup', () => {
  test.each([
    `<input value="§" type="password">`,
    `<input type="hidden" name="authenticity_token" value="§"><input name="q" value="shoes">`,
    `<meta name="csrf-token" content="§"><meta name="author" content="Ann">`,
    `<div data-api-key="§" class="token">Hello</div>`,
    `<label for="a">Password</label><input id="a" value="§"><input id="b" value="shoes">`,
    `<input id="a" value="§"><label for="a"><b>API key</b>:</label>`,
    `<label>Password <input value="§"></label><label>Name <input value="Ann"></label>`,
    `<script type="text/template"><input value="§" class="a" type="password"></script>`,
    `<textarea name="secret">§</textarea>`,
    `<p>Key <code id="api-token">§</code></p>`,
    `<a href="/out?sid=§">Out</a><form action="/f?token=§"></form>`,
    `<div data-props="{&quot;token&quot;:&quot;§&quot;}"></div>`,
    `<script>a = {csrf: '§'}; if (a<b) c()</script><script type="application/json">{"jwt":"§"}</script>`,
    `<!-- <input name="password" value="§"> -->`,
    `<?xml version="1.0"?><User><Name>Ann</Name><a:Password>§</a:Password><SessionId>§</SessionId></User>`,
  ])('withholds the secret in %s', (markup) => {
    expect(redactMarkup(markup.replaceAll('§', 'abc123'), redactor)).toBe(markup.replaceAll('§', W));
  });

  test('withholds all that is inside data-private, and a known value however it is spelled', () => {
    expect(
      redactMarkup('<div data-private><b title="x">Ann</b><div>1</div>2</div><p>known&#45;value-77</p>', redactor),
    ).toBe(`<div data-private>${W}</div><p>${W}</p>`);
  });
});
