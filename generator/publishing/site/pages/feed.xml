<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ edition.lang }}">
<id>urn:statwire:feed:{{ edition.lang }}</id>
<title>{{ edition.words.name }}</title>
<subtitle>{{ edition.words.tagline }}</subtitle>
<updated>{{ updated }}</updated>
<author><name>{{ edition.words.name }}</name></author>
<generator>Statwire</generator>
<link rel="self" href="feed.xml"/>
<link rel="alternate" type="text/html" href="index.html"/>
{% for card in cards %}
<entry>
<id>{{ uri(card.id) }}</id>
<title>{{ card.headline }}</title>
<updated>{{ card.updated }}</updated>
<link rel="alternate" type="text/html" href="{{ link(card.page) }}"/>
<category term="{{ card.dataset }}" label="{{ card.topic }}"/>
<category term="{{ card.place }}" label="{{ card.place_name }}"/>
<summary>{{ card.lead }}</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{% for paragraph in card.corrections + card.paragraphs + (card.notice,) %}<p>{{ paragraph }}</p>{% endfor %}</div></content>
</entry>
{% endfor %}
</feed>
