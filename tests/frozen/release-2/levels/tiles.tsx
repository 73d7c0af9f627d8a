<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <tile id="1" type="spike"/>
 <tile id="2" type="one way"/>
 <tile id="3"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="4"><properties><property name="ladder" type="bool" value="true"/></properties></tile>
</tileset>
