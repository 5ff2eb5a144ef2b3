"""Each generator's markup for the same three lines."""

import pytest

FENCE = "```python\nif a < b:\n\n    go(*c)\n```"
CODE = "if a &lt; b:\n\n    go(*c)"
LINES = ["if a &lt; b:", "", "    go(*c)"]
SPACED = [line.replace("    ", "&nbsp;" * 4) for line in LINES]


def each(template, lines=LINES, between=""):
    return between.join(template.format(line, n=number) for number, line in enumerate(lines, 1))


MARKUP = {
    "plain": f'<pre><code class="language-python">{CODE}\n</code></pre>',
    "br and a copy button": f'<pre class="lang-python"><button>Copy</button>{"<br>".join(SPACED)}</pre>',
    "no pre": f'<code class="language-python" style="white-space:pre">{CODE}</code>',
    "Hexo": '<figure class="highlight python"><table><tr><td class="gutter"><pre>'
    + each('<span class="line">{n}</span><br>')
    + '</pre></td><td class="code"><pre>'
    + each('<span class="line">{}</span><br>')
    + "</pre></td></tr></table></figure>",
    "Hugo, table": '<div class="highlight"><div class="chroma"><table class="lntable"><tr><td class="lntd">'
    + '<pre class="chroma"><code>'
    + each('<span class="lnt">{n}\n</span>')
    + '</code></pre></td><td class="lntd"><pre class="chroma"><code data-lang="python">'
    + each('<span class="line"><span class="cl">{}\n</span></span>')
    + "</code></pre></td></tr></table></div></div>",
    "Hugo, inline styles": '<pre><code class="language-python">'
    + each('<span style="display:flex"><span style="user-select:none">{n}</span><span>{}\n</span></span>')
    + "</code></pre>",
    "Jekyll": '<div class="language-python highlighter-rouge"><pre class="highlight"><code>'
    '<table class="rouge-table"><tbody><tr><td class="rouge-gutter gl">'
    '<pre class="lineno">1\n2\n3\n</pre></td>'
    f'<td class="rouge-code"><pre>{CODE}\n</pre></td></tr></tbody></table></code></pre></div>',
    "Sphinx": '<div class="highlight-python notranslate"><div class="highlight"><pre><span></span>'
    + each('<span class="linenos">{n}</span>{}\n')
    + "</pre></div></div>",
    "MkDocs": '<div class="language-python highlight"><pre><span></span><code>'
    + each('<span id="__span-0-{n}"><a id="__codelineno-0-{n}" href="#__codelineno-0-{n}"></a>{}\n</span>')
    + "</code></pre></div>",
    "Docusaurus": '<div class="language-python theme-code-block">'
    + '<pre class="prism-code language-python"><code>'
    + each('<span class="token-line"><span class="token plain">{}</span><br></span>')
    + '</code></pre><div><button aria-label="Copy code">Copy</button></div></div>',
    "VitePress": '<div class="language-python"><button class="copy"></button><span class="lang">python</span>'
    + '<pre class="shiki"><code>'
    + each('<span class="line">{}</span>', between="\n")
    + '</code></pre><div class="line-numbers-wrapper">'
    + each("<span>{n}</span><br>")
    + "</div></div>",
    "WordPress": f'<pre class="brush: python; title: ; notranslate">{CODE}</pre>',
    "SyntaxHighlighter": '<div class="syntaxhighlighter python"><table><tr><td class="gutter">'
    + each('<div class="line number{n}">{n}</div>')
    + '</td><td class="code"><div class="container">'
    + each('<div class="line number{n}"><code class="python plain">{}</code></div>', SPACED)
    + "</div></td></tr></table></div>",
    "Medium": f'<pre data-code-block-lang="python"><span>{"<br>".join(LINES)}</span></pre>',
    "WeChat": '<section class="code-snippet__fix">'
    + '<ul class="code-snippet__line-index"><li></li><li></li></ul>'
    + '<pre class="code-snippet__js" data-lang="python">'
    + each('<code><span class="code-snippet_outer">{}</span></code>', [SPACED[0], "<br>", SPACED[2]])
    + "</pre></section>",
    "CSDN": '<pre><code class="language-python hljs"><ol class="hljs-ln">'
    + each('<li><div class="hljs-ln-numbers"><div data-line-number="{n}"></div></div><div>{}</div></li>')
    + '</ol></code><div class="hljs-button signin" data-title="登录后复制"></div></pre>',
    "CSDN, Markdown": f'<pre class="prettyprint"><code class="prism language-python">{CODE}\n</code>'
    + f'<ul class="pre-numbering">{each("<li>{n}</li>")}</ul></pre>',
    "cnblogs": '<div class="cnblogs_code"><div class="cnblogs_code_toolbar"><a title="复制代码">'
    + '<img src="/images/copycode.gif" alt="复制代码"></a></div><pre class="language-python">'
    + each('<span style="color: rgba(0, 128, 128, 1)">{n}</span> {}', between="\n")
    + "</pre></div>",
    "Gist": '<table class="highlight" data-tagsearch-lang="Python">'
    + each('<tr><td class="blob-num" data-line-number="{n}"></td><td class="blob-code">{}</td></tr>')
    + "</table>",
    "folded call-out": '<div class="box is-collapsed"><div style="display: none">'
    + f'<pre lang="python">{CODE}</pre></div></div>',
}


@pytest.mark.parametrize("generator", MARKUP)
def test_code_is_one_exact_fence_with_its_language(convert, generator):
    assert convert(MARKUP[generator]) == FENCE


def test_backticks_in_code_get_a_longer_fence(convert):
    assert (
        convert("<pre>```\nx\n```</pre><p>Use <code>a`b</code>.</p>")
        == "````\n```\nx\n```\n````\n\nUse ``a`b``."
    )


def test_numbers_that_are_the_code_stay(convert):
    html = '<pre><span class="mi">1</span> a\n<span class="mi">2</span> b\n<span class="mi">3</span> c</pre>'
    assert convert(html) == "```\n1 a\n2 b\n3 c\n```"
